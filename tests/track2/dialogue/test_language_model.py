from dataclasses import replace

import pytest

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.work import LANGUAGE_MODEL
from egolink_desktop.track2.dialogue import endpoint
from egolink_desktop.track2.dialogue.conversation import Conversation
from egolink_desktop.track2.dialogue.customers import GREETING
from egolink_desktop.track2.dialogue.endpoint import Endpoint
from tests.shop import KIT, TASK
from tests.track2.dialogue.model_server import KEY, PASSED, SILENCE
from tests.track2.dialogue.model_server import server as server


def resume(server, stored, kit=KIT):
    return Conversation(
        TASK, kit, LANGUAGE_MODEL, stored, stored.extend, endpoint=Endpoint(server.address, "tiny")
    )


def listen(conversation):
    conversation.hear(conversation.question()())
    return conversation.messages[-1]


def test_it_acts_checks_and_summarises_across_a_restart(server):
    stored = []
    server.replies += ["I am ann.", PASSED, "Ann gave her id.", "Thanks. STOP", "unreadable"]
    first = resume(server, stored)
    line = listen(first)
    assert (line.text, line.model, set(line.prompts.values())) == ("I am ann.", "tiny", {"own"})
    act, check, _ = (request["messages"] for request in server.requests)
    assert all(part in act[0]["content"] for part in (TASK.instruction, TASK.scene, GREETING))
    assert check[1]["content"].endswith("[Simulated User Response]\nI am ann.")
    first.say("Done.")
    second = resume(server, stored)
    assert second.waiting
    with pytest.raises(UserError, match="Wait"):
        second.call("get_cart", {"user_id": "ann"})
    assert listen(second).turn == 1
    assert "Ann gave her id." in server.requests[3]["messages"][0]["content"]
    assert second.over and resume(server, stored).stopped
    assert server.keys == {f"Bearer {KEY}"} and KEY not in repr(stored)


def test_a_failed_check_asks_once_more_with_the_kits_prompt(server):
    kit = replace(
        KIT, prompts={"USER_TEXT_ONLY_PROMPT_EASY": "<{original_user_response}|{evaluation_feedback}>"}
    )
    failed = '```json\n{"scores": {"resilience": 0}, "suggestion": "Hold firm."}\n```'
    server.replies += ["Draft", failed, "Better", failed, "Summary"]
    line = listen(resume(server, [], kit))
    assert server.requests[0]["messages"][0] == {"role": "system", "content": "<|>"}
    assert server.requests[2]["messages"] == [{"role": "user", "content": "<Draft|Hold firm.>"}]
    assert (line.text, line.prompts) == ("Better", {"act": "kit", "check": "own", "summarise": "own"})


def test_a_kit_prompt_with_an_unknown_field_is_named(server):
    kit = replace(KIT, prompts={"USER_TEXT_ONLY_PROMPT_EASY": "{mood}"})
    with pytest.raises(UserError, match="USER_TEXT_ONLY_PROMPT_EASY"):
        listen(resume(server, [], kit))


@pytest.mark.parametrize("failure", [429, 503, " "])
def test_passing_failures_get_bounded_retries(server, failure):
    server.replies += [failure, failure, "Hello", failure, failure, failure, "Too late"]
    tiny = Endpoint(server.address, "tiny")
    assert tiny.complete(("user", "Hi")) == "Hello"
    with pytest.raises(UserError) as raised:
        tiny.complete(("user", "Hi"))
    assert server.replies == ["Too late"] and KEY not in str(raised.value)


@pytest.mark.parametrize("reply", [b"", b"<html>", b"{}", b'{"choices": []}', b"[1]"])
def test_a_reply_that_is_no_completion_is_said_to_be_none(server, reply):
    server.replies += [reply]
    with pytest.raises(UserError, match="not a chat completion"):
        Endpoint(server.address, "tiny").complete(("user", "Hi"))


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(endpoint, "TIMEOUT_SECONDS", 0.1)
    server.replies += [SILENCE] * 3
    with pytest.raises(UserError, match="too long"):
        Endpoint(server.address, "tiny").complete(("user", "Hi"))


def test_what_retrying_cannot_mend_is_said_at_once(server):
    server.replies += [401]
    for broken, cause in [
        (Endpoint("", "tiny"), "No server is set"),
        (Endpoint(server.address, ""), "names no model"),
        (Endpoint(server.address.removeprefix("http://"), "tiny"), "should look like"),
        (Endpoint(server.address, "tiny"), "refused the key"),
    ]:
        with pytest.raises(UserError, match=cause) as raised:
            broken.complete(("user", "Hi"))
        assert KEY not in str(raised.value)
    assert len(server.requests) == 1


def test_summaries_are_passed_on_as_the_official_runner_passes_them(server):
    kit = replace(KIT, prompts={"USER_TURN_SUMMARY_PROMPT": "{previous_summary}"})
    server.replies += ["Hi.", PASSED, "One", "More.", PASSED, "Two"]
    listen(talk := resume(server, [], kit))
    talk.say("Done.")
    line, said = listen(talk), [each["messages"][-1]["content"] for each in server.requests]
    first = "Turn 0 Dialogue Summary of completed steps: One"
    assert (said[2], said[5]) == ("None", first) and f"[Interaction Process]\n{first}\n" in said[4]
    assert line.summary == "Turn 1 Dialogue Summary of completed steps: Two"


@pytest.mark.parametrize("thought", ["<think>{}</think>", "{}</think>\n"])
def test_thinking_is_neither_shown_nor_searched_for_stop(server, thought):
    server.replies += [thought.format(f"{TASK.instruction} Then STOP.") + "I am ann.", PASSED, "Summary"]
    line = listen(resume(server, []))
    assert (line.text, line.stop) == ("I am ann.", False)


@pytest.mark.parametrize("fields", [{"enable_thinking"}, {"chat_template_kwargs"}, set()])
def test_thinking_is_switched_off_as_the_server_accepts(server, fields):
    server.answer = lambda request: "Hi" if request.keys() - {"model", "messages"} == fields else 400
    tiny = Endpoint(server.address, f"takes {fields}")
    assert tiny.complete(("user", "Hi")) == "Hi"
    server.requests.clear()
    assert tiny.complete(("user", "Hi")) == "Hi" and len(server.requests) == 1


def test_a_servers_own_words_are_passed_on_unless_they_quote_the_instruction(server):
    server.replies += [(404, "No model called tiny"), (404, f"Cannot take {TASK.instruction}")]
    with pytest.raises(UserError, match="No model called tiny"):
        listen(resume(server, []))
    with pytest.raises(UserError, match=r"model's name\.$"):
        listen(resume(server, []))
