"""Read the names that people give to files and folders."""

import re
import unicodedata
from collections.abc import Iterable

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
    r"^(notebooks|zh)$|gomoku-lessons(-zh)?(-solutions)?|my_gomoku|my_player|gomoku|untitled\d*"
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
VAGUE_WORDS = set(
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
VAGUE_CHINESE = re.compile("答案|棋盘|代码|文件夹?|新建|名单|笔记|说明|报告|补交|我的")
CLASS = re.compile(
    r"((class|period|section|year|grade|group|team)[ _-]?(\d+[a-z]?|[a-z])"
    r"|\d{1,2}[a-z]|.{0,8}([\d一二三四五六七八九十a-z][)）]?班|组))",
    re.IGNORECASE,
)


def words(text: str) -> tuple[str, ...]:
    """What names are compared by: no case, accents, punctuation or leading zeros."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = re.sub("[\u0300-\u036f'’]", "", letters)
    found = re.findall(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+", plain)
    return tuple(word.lstrip("0") or "0" for word in found)


class Labels:
    """Tells a person's name from the other words in a file's."""

    def __init__(self, lesson_names: Iterable[str]) -> None:
        self.lesson_names = sorted(lesson_names, key=len, reverse=True)
        spellings = [re.escape(n).replace("_", "[ _-]") for n in self.lesson_names]
        lessons = "|".join(rf"{each}(-new(-\d+)?)?" for each in spellings) or "$^"
        filler = rf"{lessons}|(?<![a-z])({FILLER})(?![a-z])|{CHINESE_FILLER}"
        self._filler = re.compile(rf"[ _-]*({filler})[ _-]*", re.IGNORECASE)
        self._vague = VAGUE_WORDS.union(*map(words, self.lesson_names))
        self._vague -= {"monte", "carlo"}  # In a lesson's name, and in people's.

    def person(self, name: str) -> str:
        """A name without its ending, the lesson and words like "copy". May be empty."""
        name = self._filler.sub(" ", COPY.sub("", ENDING.sub("", name)))
        return " ".join(name.split()).strip(" _-,") if words(name) else ""

    def is_vague(self, label: str) -> bool:
        """Whether it is more likely to describe the work than to name a person."""
        return all(
            word in self._vague or re.fullmatch(r"[a-z]|\d\d?", word)
            for word in words(VAGUE_CHINESE.sub("", label))
        )

    def core(self, label: str) -> tuple[str, ...]:
        """The words that "Ann board" and "ann_wins" have in common."""
        telling = (w for w in words(label) if len(w) < 3 or w not in self._vague)
        return words(label) if self.is_vague(label) else tuple(telling)
