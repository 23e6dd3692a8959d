"""The logic form, artifacts, their history, SQL storage and the FAISS index."""
