"""How a study is run. `docs/organizers.md` describes each field."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Customer = Literal["scripted", "whole_request", "language_model"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class TaskDesign(_Part):
    customers: Annotated[tuple[Customer, ...], Field(min_length=1)] = ("scripted",)
    subset: Literal["all", "official"] = "all"
    leave_out_flagged: bool = False


class Protocol(_Part):
    tasks: TaskDesign = TaskDesign()
