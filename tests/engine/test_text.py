import pytest

from roguesweeper.engine.text import Undecodable, decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode(f"île{ending}島".encode(encoding)) == "île\n島"


def test_windows_1252_is_named_with_its_line():
    with pytest.raises(Undecodable, match=r"line 2: .*Windows-1252"):
        decode("one\nîle".encode("cp1252"))


@pytest.mark.parametrize("text", ["text", "île"])
def test_utf_16_without_a_mark_is_named(text):
    with pytest.raises(Undecodable, match="UTF-16 without a BOM"):
        decode(text.encode("utf-16-le"))


def test_a_binary_file_is_not_called_utf_16():
    with pytest.raises(Undecodable, match="it is not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
