"""This module shows an item as a subject sees it. Nothing that is done here is stored."""

import random

from PySide6.QtWidgets import QWidget

from egolink_desktop.review.doubts import Examined, preview_conversation
from egolink_desktop.review.footage import media_of, path_of
from egolink_desktop.study import Study
from egolink_desktop.ui.desk.desk import Desk
from egolink_desktop.ui.forms import Dialog
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.take.question import QuestionView
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column


class ItemPreview(Dialog):
    def __init__(self, parent: QWidget, study: Study, found: Examined) -> None:
        super().__init__(parent, tr("Preview: nothing is recorded"))
        self.resize(parent.window().size())
        self._player = PlayerPanel()
        self.view: Desk | QuestionView
        if task := found.task:
            self.view = Desk(self._player)
            self.view.start(preview_conversation(study, task))
        else:
            self.view, question = QuestionView(self._player), found.questions[0]
            count = len(question.choices)
            self.view.show_question(question, random.sample(range(count), count))
            self.view.picked.connect(self.view.show_choice)
        self.view.finished.connect(self.accept)
        self.setLayout(column(self.view))
        self._player.open(media_of(study, found.clip), path_of(study, found.clip))

    def done(self, result: int) -> None:
        (self.view.strip if isinstance(self.view, QuestionView) else self.view).close()
        self._player.close()
        super().done(result)
