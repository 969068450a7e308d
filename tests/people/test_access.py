import pytest

from egolink_desktop.model.errors import UserError
from egolink_desktop.people.access import access_to, sign_in
from egolink_desktop.people.packing import make_pack
from egolink_desktop.study.file import Study


def test_a_window_offers_only_the_roles_of_its_own_people(demo, tmp_path):
    with Study.open(demo) as study:
        assert access_to(study).roles == ("organizer", "annotator", "subject")
        assert access_to(study, "A01").roles == ("annotator",)
        assert sign_in(study, "s01", "subject") == "S01"
        packed = make_pack(study, tmp_path / "out", ["S01"], media=False)
    with Study.open(packed.path) as pack:
        access = access_to(pack)
        assert (access.person, access.roles, access.may_restore) == ("S01", ("subject",), False)
        with pytest.raises(UserError, match="nobody called S02"):
            sign_in(pack, "S02", "subject")
