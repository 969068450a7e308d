from egolink_desktop.importing.files import import_files
from egolink_desktop.model.segments import GOLD, ClipNotes, LabelSet
from egolink_desktop.review.contents import contents_of
from egolink_desktop.review.overview import note_reported, overview_of
from egolink_desktop.study.annotation import add_to_queues, clips_to_annotate
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import change_notes
from egolink_desktop.study.people import add_person
from tests.clips import write_numbered_clip


def due(study):
    return next(((each.id, str(each.state)) for each in overview_of(study).stages if not each.is_done), None)


def finish(study, labels, clips):
    change_notes(study, labels, labels.name, dict.fromkeys(clips, ClipNotes(status="done")))


def test_with_only_videos_the_stages_follow_the_annotation(tmp_path):
    for name in "ab":
        write_numbered_clip(tmp_path / f"{name}.mp4")
    import_files(path := tmp_path / "s.egolink", sorted(tmp_path.glob("*.mp4")))
    with Study.open(path) as study:
        assert contents_of(study).kinds == {"clips", "annotation"}
        titles = [str(each.title) for each in overview_of(study).stages]
        assert titles == ["Import", "Check", "Assign", "Annotate", "Adjudicate", "Report"]
        first, second = clips_to_annotate(study)
        for code in ("A01", "A02"):
            add_person(study, code, "annotator")
        add_to_queues(study, {"A01": [first, second], "A02": [first]})
        finish(study, LabelSet("annotator", "A01"), [first, second])
        assert due(study) == ("collect", "2 of 3 finished")
        assert str(overview_of(study).annotators[1]) == "A02 has finished 0 of 1 clips."
        finish(study, LabelSet("annotator", "A02"), [first])
        assert due(study) == ("adjudicate", "0 of 1 finished")
        finish(study, GOLD, [first])
        assert due(study) == ("report", "Not yet")
        note_reported(study)
        assert due(study) is None
        finish(study, GOLD, [second])
        assert due(study) == ("report", "Out of date")


def test_the_demo_says_that_everyone_has_every_item(finished_demo):
    with Study.open(finished_demo) as study:
        design = overview_of(study).stages[2]
    assert design.is_done and str(design.state) == "All items, for everyone"
