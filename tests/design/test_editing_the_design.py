from egolink_desktop.design.customer_scripts import CustomerScripts, steps_in
from egolink_desktop.design.editing import RECOMMENDED, protocol_state, protocol_to_edit, save_edit
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.study.file import Study
from tests.small_study import small_study


def test_an_edit_becomes_the_protocol_before_anyone_has_answered(tmp_path):
    with Study.create(tmp_path / "s.egolink") as study:
        assert protocol_to_edit(study) is None and not protocol_state(study).is_set
        save_edit(study, RECOMMENDED)
        state = protocol_state(study)
        assert (state.protocol, state.is_set, state.frozen_at) == (RECOMMENDED, True, None)


def test_an_edit_of_a_frozen_protocol_is_only_a_draft(tmp_path):
    with small_study(tmp_path / "s.egolink") as study:
        save_edit(study, RECOMMENDED)
        state = protocol_state(study)
        assert state.frozen_at and (state.protocol, state.amendments) == (Protocol(), [])
        assert protocol_to_edit(study) == RECOMMENDED
        save_edit(study, state.protocol)
        assert study.settings.protocol_draft is None


def test_a_script_is_edited_only_while_it_differs_from_the_original(demo):
    with Study.open(demo) as study:
        scripts = CustomerScripts(study)
        task = scripts.search("", "changed!")[0]
        original = scripts.steps(task)
        scripts.save(task, steps_in("One\nline.\n \n Two. "))
        assert scripts.steps(task) == ("One\nline.", "Two.")
        assert scripts.search("CHANGED!", "changed!") == [task]
        scripts.save(task, original)
        assert not scripts.is_edited(task)
