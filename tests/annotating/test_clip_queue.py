from egolink_desktop.annotating.adjudicating import gold_labelling
from egolink_desktop.annotating.clip_queue import ClipQueue
from egolink_desktop.annotating.codebook import train_on
from egolink_desktop.annotating.labelling import Labelling
from egolink_desktop.model.clips import Clip
from egolink_desktop.study.clips import add_clips
from egolink_desktop.study.file import Study


def test_the_last_training_clip_stays_open_until_it_is_left(tmp_path):
    with Study.create(tmp_path / "s.egolink") as study:
        add_clips(study, [Clip(each, each, f"{each}.mp4", tmp_path) for each in "abc"])
        gold_labelling(study).document("b").replace_all([], status="done")
        train_on(study, "b", True)
        training = ClipQueue(study, "A01")
        assert (training.is_training, training.clips, training.resume_at("c")) == (True, ["b"], "b")

        training.note_open("b")
        Labelling.of(study, training.labels, "A01").document("b").replace_all([], status="done")
        assert ClipQueue(study, "A01").is_training

        training.end_training()
        queue = ClipQueue(study, "A01")
        assert (queue.clips, queue.resume_at("c"), queue.resume_at("b")) == (["a", "c"], "c", "a")
