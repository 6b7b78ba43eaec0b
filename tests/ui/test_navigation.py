"""Moving to another page while the browser still has something to say about the last."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

_HOLD_THE_DATABASE = """{
    const opened = new Promise((resolve) => (window.openDatabase = resolve));
    const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
    Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
        set(then) { set.call(this, () => opened.then(then)) },
    });
}"""


@pytest.mark.parametrize("are_joined", [False, True], ids=["one after the other", "joined"])
def test_the_keepers_answer_just_after_a_move_leaves_the_page_whole(tab, are_joined):
    """That answer carries the old page's controls. A busy server joins it with the move, as one run of the page."""
    page, armed, moves = tab.page, [], []

    def relay(browser_end):
        server_end = browser_end.connect_to_server()

        def pass_on(content):
            message = BackMsg.FromString(content)
            run = message.rerun_script
            if armed and not run.fragment_id and run.page_script_hash not in armed:
                moves.append(content)
                return
            if not armed:
                pages.add(run.page_script_hash)
            elif moves:
                armed.clear()
                if are_joined:
                    run.ClearField("fragment_id")
                else:
                    server_end.send(moves[0])
            server_end.send(message.SerializeToString())

        browser_end.on_message(pass_on)

    pages = set()
    page.route_web_socket("**/_stcore/stream", relay)
    page.add_init_script(_HOLD_THE_DATABASE)
    tab.open()
    expect(tab.webcam.get_by_role("button", name="Start camera")).to_be_visible()
    tab.wait_until(lambda: pages - {""})
    armed.extend(pages)

    page.get_by_test_id("stTopNavLink").filter(has_text="Photos").click()
    tab.wait_until(lambda: moves)
    page.evaluate("openDatabase()")

    expect(page.get_by_text("No photos yet")).to_be_visible()
    assert not armed
