import json

from click.testing import CliRunner

from solo.cli.main import main


def run(text, *options):
    result = CliRunner().invoke(main, ["parse", *options], input=text)
    assert result.exit_code == 0
    return result.stdout.splitlines()


def test_json_has_one_object_for_each_line():
    lines = ["buy rope then make camp", "", "qwfp zxcv", "I don't open it", "x" * 5000]
    answers = [json.loads(answer) for answer in run("\n".join(lines) + "\n", "--json")]
    assert [answer["input"] for answer in answers] == lines
    assert [[each["action"] for each in answer["actions"]] for answer in answers] == [["trade", "rest"], [], [], [], []]
    assert answers[3]["declined"][0]["action"] == "open"
    assert "at most" in answers[4]["error"]


def test_plain_output_shows_the_structure():
    assert run("slowly put the key in the box\n") == ["put [the key] in [the box] carefully"]
