"""All that reaches inside Streamlit. requirements.txt pins it for this and for camera/patches.py."""

import asyncio
import gc
from dataclasses import replace
from functools import cache
from typing import Any
from weakref import WeakSet

from streamlit import net_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent, get_script_run_ctx
from streamlit.runtime.session_manager import SessionInfo
from streamlit.runtime.state import SessionState
from streamlit.typing import UploadedFile

_THREADS_END_SECONDS = 5


@cache
def adjust_server() -> None:
    # Streamlit would ask an outside service for this, to print it and to judge requests from other origins.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    _free_closed_tabs()
    _lose_no_click()
    _outlive_removed_fragments()
    _deliver_finished_runs()


def _deliver_finished_runs() -> None:
    """If a fragment's message overtakes the output of a run that has ended, Streamlit throws that output away."""
    create, handle = AppSession._create_scriptrunner, AppSession._handle_scriptrunner_event_on_event_loop
    finished = WeakSet[ScriptRunner]()

    def succeed(tab: AppSession, request: Any) -> None:
        if tab._scriptrunner:  # one that is cut short has been dropped by now
            finished.add(tab._scriptrunner)
        create(tab, request)

    def handle_as_current(tab: AppSession, sender: Any, event: ScriptRunnerEvent, *more: Any, **named: Any) -> None:
        if sender not in finished or event is ScriptRunnerEvent.SHUTDOWN:
            return handle(tab, sender, event, *more, **named)
        successor, tab._scriptrunner = tab._scriptrunner, sender
        try:
            handle(tab, sender, event, *more, **named)
        finally:
            tab._scriptrunner = successor

    AppSession._create_scriptrunner = succeed  # type: ignore[assignment, method-assign]
    AppSession._handle_scriptrunner_event_on_event_loop = handle_as_current  # type: ignore[assignment, method-assign]


def _outlive_removed_fragments() -> None:
    """Streamlit ignores a message from a fragment that has just left the page, with any click that was sent in it."""
    request_rerun = AppSession.request_rerun

    def rerun_the_page_instead(tab: AppSession, message: ClientState | None) -> None:
        if message and message.fragment_id and not (message.is_auto_rerun or tab.has_fragment(message.fragment_id)):
            message.ClearField("fragment_id")
        request_rerun(tab, message)

    AppSession.request_rerun = rerun_the_page_instead  # type: ignore[assignment, method-assign]


def _lose_no_click() -> None:
    """A click that meets a frame, a timer or the keeper's answer is sent with it, and only that fragment is rerun."""
    call_callbacks = SessionState._call_callbacks

    def call_and_rerun_the_rest(state: Any, **replays: Any) -> None:
        context, widgets = get_script_run_ctx(), state._new_widget_state.widget_metadata
        running = set(context.fragment_ids_this_run or ()) if context else set()
        changed = [widgets[one] for one in state._new_widget_state if one in widgets and state._widget_changed(one)]
        owners = {one.fragment_id for one in changed}
        # A component that meets only a timer still gets its own rerun, and a second would be wasted.
        may_be_lost = owners & running or any(one.value_type != "json_value" for one in changed)
        call_callbacks(state, **replays)
        if context and context.script_requests and running and may_be_lost and owners - running:
            rerun = replace(
                state._build_full_app_rerun(context),
                fragment_id_queue=[] if None in owners else [*(owners | running)],
                is_fragment_scoped_rerun=None not in owners,
                replay_trigger_states=state._filter_active_trigger_widget_states(
                    state._current_interaction_widget_states
                ),
            )
            context.script_requests.request_rerun(rerun)

    SessionState._call_callbacks = call_and_rerun_the_rest  # type: ignore[assignment, method-assign]


def _free_closed_tabs() -> None:
    """Streamlit keeps a tab's state in case it reconnects, but looks for expired ones only when another tab closes."""
    save = MemorySessionStorage.save

    def save_for_a_while(storage: Any, tab: SessionInfo) -> None:
        save(storage, tab)
        asyncio.get_running_loop().call_later(storage._cache.ttl + 1, close_unless_back, storage, tab)

    def close_unless_back(storage: Any, tab: SessionInfo) -> None:
        storage._cache.expire()
        if not (storage.get(tab.session.id) or runtime.get_instance().is_active_session(tab.session.id)):
            tab.session.shutdown()
            # A variable in Streamlit's main loop holds on to the last session that it served.
            tab.session._session_state = SessionState()
            tab.session._fragment_storage.clear()
            asyncio.get_running_loop().call_later(_THREADS_END_SECONDS, gc.collect)

    MemorySessionStorage.save = save_for_a_while  # type: ignore[assignment, method-assign]


def release(file: UploadedFile) -> None:
    """Streamlit would keep an upload until the tab closes, even when its widget has gone."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
