"""Looking after a bank: its tests, its teachers, its gaps and its history."""
