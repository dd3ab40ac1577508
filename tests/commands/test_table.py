import json

from oracle.tables.reading import read_text


def test_it_prints_json_that_can_be_read_again(unused, tmp_path):
    file = tmp_path / "Weather.csv"
    file.write_bytes("Roll;Result\r\n1-4;Rain\r\n6;Böen\r\n".encode("cp1252"))
    done = unused.run("table", file)
    printed = done.stdout
    assert (done.returncode, done.stderr.count("\n"), "read as Windows-1252" in done.stderr) == (0, 1, True)
    file.write_bytes(file.read_bytes().decode("cp1252").encode())
    assert unused.output("table", file) == printed
    assert json.loads(printed) == [
        {
            "name": "Weather",
            "dice": "1d6",
            "warnings": ["Gap: no row covers 5. Such a roll is rolled again."],
            "rows": [{"low": 1, "high": 4, "text": "Rain"}, {"low": 6, "high": 6, "text": "Böen"}],
        }
    ]
    assert read_text(printed) == read_text("Weather\n1-4. Rain\n6. Böen")


def test_a_date_is_refused_in_one_line(unused, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("Roll,Result\n2-Jan,Rain\n3,Fog\n")
    assert "Line 2: “2-Jan” is a date" in unused.refusal("table", file)


def test_a_missing_file_is_refused_in_one_line(unused, tmp_path):
    assert "cannot be read" in unused.refusal("table", tmp_path / "none.csv")
