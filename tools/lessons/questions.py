"""A lesson's questions.json, from which the package asks its questions."""

import ast
import json
from collections.abc import Iterator
from pathlib import Path

from gomoku_lesson.lessons.predictions import QUESTIONS_FILE
from tools.lessons.source import LessonSource


def questions_file(lesson: LessonSource) -> Path:
    return lesson.path.with_name(QUESTIONS_FILE)


def questions_text(lesson: LessonSource) -> str:
    questions = {
        "predictions": lesson.predictions,
        "model_answers": lesson.model_answers,
    }
    return json.dumps(questions, indent=1, ensure_ascii=False) + "\n"


def messages_of_questions(lesson: LessonSource) -> Iterator[str]:
    """The words that are translated when a question is shown."""
    for code in lesson.predictions.values():
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.keyword("question" | "why", ast.Constant(str(words))):
                    yield words
                case ast.keyword("choices", ast.List(choices)):
                    yield from map(ast.literal_eval, choices)
                case ast.Call(ast.Name("_"), [ast.Constant(str(words))]):
                    yield words
    yield from lesson.model_answers.values()
