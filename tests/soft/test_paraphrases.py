import pytest


@pytest.mark.parametrize(
    ("corrected", "right", "same", "others"),
    [
        (
            "Who signs off the leave forms?",
            "Dr Amadi",
            "Who is it that signs the leave forms off?",
            ["Who signs off the order forms?", "Who prints the leave forms?"],
        ),
        (
            "Does the shop depend on the depot?",
            "yes",
            "Is the shop dependent on the depot?",
            ["Does the depot depend on the shop?", "Does the shop not depend on the depot?"],
        ),
        (
            "Where does Ines park on level 2?",
            "by the lift",
            "On level 2, where does Ines usually park?",
            ["Where does Inez park on level 2?", "Where does Ines park on level 3?"],
        ),
    ],
)
def test_a_correction_answers_its_paraphrases_alone(reasoner, corrected, right, same, others):
    [correction] = reasoner.correct(corrected, answers=[right]).added
    outcome = reasoner.ask(same)
    assert (outcome.values, outcome.basis, outcome.cites) == (
        (right,),
        "correction",
        (correction.id,),
    )
    assert [reasoner.ask(other).values for other in others] == [(), ()]
    reasoner.forget(correction.id)
    assert reasoner.ask(same).values == ()


def test_an_override_holds_for_every_wording_of_its_reading(reasoner, answer, tmp_path):
    reasoner.teach("Ana's manager is Bo.", "Cy's manager is Bo.")
    reasoner.correct("Who is Ana's manager?", answers=["Dee"])
    reasoner.configure(model=tmp_path)
    assert answer("Who is the manager of Ana?") == ["Dee"]
    assert answer("Who is the manager of Cy?") == ["Bo"]


def test_a_change_of_fact_reaches_a_paraphrase(reasoner, answer):
    reasoner.correct("Who is the cook of Ardent?", answers=["Bo"], because=["Ardent's cook is Bo."])
    assert answer("Who works as the cook of Ardent?") == ["Bo"]
    reasoner.teach("Ardent's cook is Cy.", replace=True)
    assert answer("Who works as the cook of Ardent?") == ["Cy"]


def test_correcting_a_paraphrase_outlives_the_first_correction(reasoner, answer):
    [first] = reasoner.correct("Does the shop depend on the depot?", answers=["yes"]).added
    reasoner.correct("Is the shop dependent on the depot?", answers=["yes"])
    reasoner.forget(first.id)
    assert answer("Is the shop dependent on the depot?") == ["yes"]
