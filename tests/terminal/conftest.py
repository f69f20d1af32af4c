import pytest


@pytest.fixture
def console(monkeypatch, capsys):
    """Run a program on scripted faces and answers, and return what the screen shows."""

    def run(program, faces=(), answers=()):
        faces, answers = list(faces), list(answers)

        def answer(question):
            typed = answers.pop(0)
            if isinstance(typed, type):
                raise typed
            print(question + typed)
            return typed

        def randint(low, high):
            assert (low, high) == (1, 6)
            return faces.pop(0)

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("random.randint", randint)
        program()
        assert (faces, answers) == ([], [])
        return capsys.readouterr().out

    return run
