import csv
import datetime
import io
import json

import openpyxl
import pytest

from korcoref import Document, InputError, read, write
from tests.formats.samples import CSV
from tests.support import records

ROWS = list(csv.reader(io.StringIO(CSV)))


def saved(rows, **options):
    csv.writer(output := io.StringIO(), **options).writerows(rows)
    return output.getvalue()


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


@pytest.fixture
def table(tmp_path):
    def documents(content, name="a.csv", column="본문", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read(tmp_path / name, text_column=column, **options))

    return documents


def test_a_row_is_a_document_and_keeps_its_columns(korcoref, tmp_path):
    (path := tmp_path / "news.csv").write_text(CSV, encoding="cp949")
    command = ("predict", path, "--model", "sieve", "--text-column", "본문", "--resolve")
    assert korcoref(*command, "-o", tmp_path / "out.CSV")[0] == 0
    assert (tmp_path / "out.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[:5] for row in rows_of(tmp_path / "out.CSV")] == [
        [*ROWS[0], "resolved", "clusters"],
        [*ROWS[1], "김민수가 왔다, 김민수는 웃었다.", '[["김민수", "그"]]'],
        [*ROWS[2], "", "[]"],
        [*ROWS[3], "그는 갔다.", "[]"],
    ]
    first = records(korcoref(*command)[1])[0]
    assert (first["id"], first["text"], first["번호"]) == ("1", ROWS[1][1], "007")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CSV.encode("utf-8-sig"), "a.CSV"),
        (CSV.replace("\n", "\r"), "a.csv"),
        ("sep=;\n" + saved(ROWS, delimiter=";"), "a.csv"),
        (saved(ROWS, delimiter="\t").encode("utf-16"), "a.txt"),
        (saved(ROWS, delimiter="\t"), "a.tsv"),
        (saved(ROWS, quoting=csv.QUOTE_ALL).replace('","', '", "'), "a.csv"),
        (saved([["뉴스, 1월"], ["본문"], [], ROWS[0], ["", "", ""], *ROWS[1:], []]), "a.csv"),
        (saved([["", *row, ""] for row in ROWS]), "a.csv"),
        (saved([*ROWS[:2], ROWS[0], *ROWS[2:]]), "a.csv"),
        (CSV.replace("본문", " 본문 ").replace("008,,", "008"), "a.csv"),
    ],
    ids=range(10),
)
def test_files_as_people_save_them(table, content, name):
    assert table(content, name) == table(CSV)


def test_texts_that_nobody_quoted(table):
    texts = ['"안녕"이라고 했다.', "왔다, 갔다", '그는 "응" 했다']
    assert [d.text for d in table("\n".join(["본문", *texts]))] == texts
    assert [d.text for d in table("\t1\n".join(["본문", *texts]), "a.tsv")] == texts


@pytest.mark.parametrize(
    ("row", "cause"), [("1,왔다, 갔다,x", "4 cells"), ('1,"왔다,x', "not closed")]
)
def test_a_bad_row_is_named_and_loses_no_other(table, row, cause):
    errors = []
    assert len(table(CSV.replace("007", f"{row}\n007"), on_error=errors.append)) == 3
    assert [(error.line, cause in error.cause) for error in errors] == [(2, True)]


@pytest.mark.parametrize(
    ("column", "cause"), [(None, "--text-column"), ("내용", "no column '내용'")]
)
def test_the_error_lists_the_columns(table, column, cause):
    with pytest.raises(InputError, match=f"{cause}; the columns are '번호', '본문', '날짜'$"):
        table("뉴스;1월\n\n" + saved(ROWS, delimiter=";"), column=column)


def test_columns_named_like_ours_or_alike_are_kept(table, tmp_path):
    rows = [["id", "text", "Body", "clusters", "x", "x", ""], ["07", "a", "글", "b", "c", "d", "e"]]
    (document,) = table(saved(rows), column="body")
    assert (document.id, document.text) == ("07", "글")
    assert set(rows[1]) <= set(document.to_dict().values())
    write([document.with_clusters([])], tmp_path / "out.csv")
    assert rows_of(tmp_path / "out.csv") == [[*rows[0], "clusters_2"], [*rows[1], "[]"]]
    with pytest.raises(InputError, match="two columns"):
        table(saved(rows), column="x")


def test_text_never_becomes_a_formula(tmp_path, caplog):
    risky, harmless = ["=1+1", "+82-10-1", "-1+A1", "@SUM(1)", "\t=1"], ["-3.5", "-", "a=1"]
    documents = [Document(text, "a", extra={"=key": text + " "}) for text in risky + harmless]
    write(documents, tmp_path / "a.csv")
    header, *rows = rows_of(tmp_path / "a.csv")
    assert [row[1] for row in rows] == [f"'{text}" for text in risky] + harmless
    assert header == ["id", "text", "'=key"] and "11 cell(s) got a leading '" in caplog.text
    write(documents, tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert [cell.value for cell in sheet["B"][1:]] == risky + harmless


def test_a_workbook_keeps_its_numbers_and_dates(tmp_path, caplog):
    header = ["우편", "전화", "본문", "날짜", "값", "참", "식"]
    row = [4524, 1012345678, "민수가 왔다.", datetime.datetime(2024, 1, 2), 0.25, True, "=1+1"]
    book = workbook(path := tmp_path / "a.xlsx", 표지=[["보고"]], 자료=[["제목"], [], header, row])
    formats = ["00000", r"000\-0000\-0000", "General", "yyyy/mm/dd", "0%"]
    for cell, number_format in zip(book["자료"][4], formats, strict=False):
        cell.number_format = number_format
    book.save(path)
    (document,) = read(path, text_column="본문")
    shown = ["04524", "010-1234-5678", "민수가 왔다.", "2024-01-02", "0.25", "TRUE", "=1+1"]
    assert json.loads(json.dumps(document.extra)) == dict(zip(header, shown, strict=True))
    assert all(x in caplog.text for x in ("1 formula", "sheet '표지'", "1 row(s) above"))
    write([document], tmp_path / "b.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "b.xlsx").active[2]
    assert ([c.value for c in cells], [c.number_format for c in cells[:5]]) == (row, formats)


def test_what_a_workbook_cannot_do_is_refused(korcoref, table, tmp_path):
    workbook(path := tmp_path / "b.xlsx", 자료=ROWS)
    assert list(read(path, text_column="본문")) == table(CSV)
    assert "is the input" in korcoref("convert", path, "--text-column", "본문", "-o", path)[2]
    with pytest.raises(InputError, match="not a readable xlsx"):
        table(path.read_bytes()[:-99], "cut.xlsx")
    with pytest.raises(InputError, match="row 2 has a cell of over 32,767"):
        write([Document("가" * 32_768)], path)


def test_a_file_of_open_quotes_is_refused_and_not_reread_for_each_row(table):
    errors = []
    table("번호,본문\n" + 'a","b\n' * 500, on_error=errors.append)
    assert len(errors) < 200 and "row after row" in errors[-1].cause


def test_a_list_of_texts_keeps_its_quotation_marks(table):
    lines = ['"안녕", 그가 말했다.', '그는 웃었다,"왜"', '"왔다, 갔다"']
    assert [d.text for d in table("\n".join(["본문", *lines]))] == [*lines[:2], "왔다, 갔다"]


def test_a_quote_that_takes_in_further_rows_gets_a_warning(table, caplog):
    table('번호\t본문\n1\t"가자.\n둘째 줄"\n', "a.tsv")
    assert not caplog.messages
    table('번호\t본문\n1\t"가자.\n2\t그래."\n', "a.tsv")
    assert "1 quoted cell(s) hold tabs and line breaks" in caplog.text


@pytest.mark.parametrize("name", ["id", "ID", "Id"])
def test_the_id_comes_from_its_column(table, name):
    assert table(f"{name},본문\nA-7,글\n")[0].id == "A-7"


@pytest.mark.parametrize("name", ["a.xls", "a.xlsx"])
def test_csv_under_a_workbooks_name_is_not_one_text(table, name):
    assert table(CSV, name) == table(CSV)
    with pytest.raises(InputError, match="the columns are '번호'"):
        table(CSV, name, column=None)


def test_links_and_comments_are_not_dropped_in_silence(tmp_path, caplog):
    book = workbook(path := tmp_path / "a.xlsx", 자료=[["text", "출처"], ["글", "원문"]])
    book["자료"]["B2"].hyperlink = "https://example.com/1"
    book["자료"]["A2"].comment = openpyxl.comments.Comment("메모", "")
    book.save(path)
    assert next(read(path)).extra == {"출처": "원문"}
    assert "1 link(s) read as their text" in caplog.text and "comments are left out" in caplog.text
