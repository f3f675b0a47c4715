import pytest

from gomoku_lesson.text import decode

CHINESE = ["张三", "李四", "王小明", "陈静", "刘洋", "欧阳娜娜", "赵敏", "黄蓉", "吴昊"]
PLACES = ["{}", "name\n{}\n", "{}/01_board.ipynb", "(;GM[4]SZ[15]PB[{}];B[hh];W[ig])"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_names(place, encoding):
    for name in CHINESE:
        assert decode(place.format(name).encode(encoding)) == place.format(name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_western_names(encoding):
    text = "name\nJosé Müller\nZoë\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        ("山田太郎", "shift_jis", "Shift_JIS"),
        ("陳大文", "big5", "Big5"),
        ("张三", "gbk", "UTF-8"),
        ("张三", "utf-8", "gb2312"),
        ("张三", "gbk", "no such charset"),
    ],
)
def test_a_declared_charset_is_tried_but_not_trusted(name, encoding, declared):
    text = f"(;CA[{declared}]PB[{name}];B[hh])"
    assert decode(text.encode(encoding), declared) == text


def test_nothing_and_not_text():
    assert decode(b"") == ""
    assert decode(b"\x81\xff\x00") is None
