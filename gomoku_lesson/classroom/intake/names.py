"""Read the names that people give to files and folders."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

HAN = "\u3400-\u9fff"
ENDING = re.compile(
    r"(\.(ipynb|py|zip|rar|7z|tar|t?gz|txt|json|md|csv|xlsx?|pdf|html?|docx?|odt|rtf"
    r"|pptx?|pages|png|jpe?g|gif|bmp|webp|heic|mp4|mov|url|lnk))+$",
    re.IGNORECASE,
)
NUMBERED = re.compile(r"[(（]\d+[)）]")
FROM_DRIVE = re.compile(r"-\d{8}T\d{6}Z(-\d+)*")
# What programs add to the name of a copy, or of a download.
COPY = re.compile(
    rf"^copy of |[ _-]*({NUMBERED.pattern}|\bcopy ?\d*\b|的?副本|\bcheckpoint\b)"
    rf"|{FROM_DRIVE.pattern}",
    re.IGNORECASE,
)
# These are no part of anybody's name, wherever they stand.
FILLER = (
    r"^(notebooks|projects|zh)$"
    r"|gomoku-(lessons(-zh)?(-solutions)?|work)|my_gomoku|my_player"
    r"|gomoku|untitled\d*"
    r"|(lesson|week|homework|hw|assignment|unit|lab|task|exercise|term|attempt|version)"
    r"[ _-]?(\d{1,2}[a-d]?(?!\d)|one|two|three)|(lesson|homework|hw|assignment)s?"
    r"|submissions?|hand-?ins?|final|draft|backup|resubmi(t|ssion)|v\d"
    r"|(screen ?shot|img)[\d\W_]*(at[\d\W]+([ap]m)?)?|\d{4}-\d\d-\d\d"
)
CHINESE_FILLER = (
    r"的?(五子棋|第[\d一二三四五六七八九十]+(节?课|周|次|单元)|(作业|练习)(\d\d?(?!\d))?"
    r"|未命名\d*|最终版|修改版|(屏幕|微信)?(截图|截屏|图片)[\d\W_]*)"
)
# A name made only of these says little, but Cy New is still somebody.
GENERIC_WORDS = set(
    re.findall(
        r"\w+",
        """again answer answers attempt bot class classroom code data done download
        downloads drive essay exercise exercises file files first fixed folder game
        games helper helpers image images instructions late latest lab list main my
        new notebook notebooks notes old photo picture player python readme recent
        report roster second solution solutions src students task term test the third
        tools try utils work worksheet""",
    )
)
GENERIC_CHINESE = re.compile(
    "答案|棋盘|代码|文件夹?|新建|名单|笔记|说明|报告|补交|我的"
)
CLASS = re.compile(
    r"((class|period|section|year|grade|group|team)[ _-]?(\d+[a-z]?|[a-z])"
    r"|\d{1,2}[a-z]|.{0,8}([\d一二三四五六七八九十a-z][)）]?班|组))",
    re.IGNORECASE,
)


@lru_cache(10_000)
def words(text: str) -> tuple[str, ...]:
    """What names are compared by: no case, accents, punctuation or leading zeros."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = re.sub("[\u0300-\u036f'’]", "", letters)
    found = re.findall(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+", plain)
    return tuple(word.lstrip("0") or "0" for word in found)


def one_contains_other(one: str, other: str) -> bool:
    """Whether all the words of one name are in the other, as in Bob Ray, Bob J. Ray."""
    fewer, more = sorted((set(words(one)), set(words(other))), key=len)
    return bool(fewer) and fewer <= more


def is_same_name(typed: str, official: str) -> bool:
    """Whether a learner may have meant that name, which Canvas writes as "leeann"."""
    letters = "".join(words(official))
    is_inside = all(word in letters for word in words(typed))
    return is_inside or one_contains_other(typed, official)


class NameReader:
    """Tells a person's name from the other words in a file's."""

    def __init__(self, lesson_names: Iterable[str]) -> None:
        self.lessons = sorted(lesson_names, key=len, reverse=True)
        spellings = [re.escape(n).replace("_", "[ _-]") for n in self.lessons]
        lessons = "|".join(rf"{each}(-new(-\d+)?)?" for each in spellings) or "$^"
        filler = rf"{lessons}|(?<![a-z])({FILLER})(?![a-z])|{CHINESE_FILLER}"
        self._filler = re.compile(rf"[ _-]*({filler})[ _-]*", re.IGNORECASE)
        self._generic = GENERIC_WORDS.union(*map(words, self.lessons))
        self._generic -= {"monte", "carlo"}  # In a lesson's name, and in people's.
        self.people = cache(self._people)

    def label(self, entry: str) -> str:
        """A file's name without its ending, the lesson and words like "copy"."""
        name = self._filler.sub(" ", COPY.sub("", ENDING.sub("", entry)))
        return " ".join(name.split()).strip(" _-,") if words(name) else ""

    def _people(self, entry: str) -> list[str]:
        """Whom a file's name may name. "Ann Lee - Grids" gives both of its sides."""
        label = self.label(entry)
        sides = re.split(r" [-–] ", label)
        if label.isdigit() or len(entry) == 1:
            return [label]
        if any(side.isdigit() for side in sides):
            sides = [label]
        return [x for x in sides if not self._is_generic(x) and not CLASS.fullmatch(x)]

    def _is_generic(self, label: str) -> bool:
        return all(
            word in self._generic or re.fullmatch(r"[a-z]|\d\d?", word)
            for word in words(GENERIC_CHINESE.sub("", label))
        )

    def core(self, label: str) -> tuple[str, ...]:
        """The words that "Ann board" and "ann_wins" have in common."""
        distinctive = (w for w in words(label) if len(w) < 3 or w not in self._generic)
        return words(label) if self._is_generic(label) else tuple(distinctive)
