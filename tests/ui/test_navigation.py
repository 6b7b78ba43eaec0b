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


class Line:
    """Lets the browser's first message through, and then none until it is released."""

    def __init__(self, page):
        self.held, self._is_released = [], False
        page.route_web_socket("**/_stcore/stream", self._connect)

    def first_to_another_page(self, from_fragment):
        first_page = self.held[0].rerun_script.page_script_hash
        runs = (one for one in self.held if one.rerun_script.page_script_hash != first_page)
        return next((one for one in runs if bool(one.rerun_script.fragment_id) == from_fragment), None)

    def release(self, *messages):
        self._is_released = True
        for message in messages:
            self._server.send(message.SerializeToString())

    def _connect(self, browser):
        self._server = browser.connect_to_server()
        browser.on_message(self._receive)

    def _receive(self, content):
        message = BackMsg.FromString(content)
        if self._is_released or not message.rerun_script.page_script_hash:
            self._server.send(content)
        else:
            self.held.append(message)


def thresholds(message):
    widgets = message.rerun_script.widget_states.widgets
    return [one.double_array_value.data[0] for one in widgets if one.id.endswith("threshold")]


@pytest.mark.parametrize("arrival", ["after the move", "joined with it", "only the controls"])
def test_the_keepers_answer_just_after_a_move_leaves_the_page_whole(tab, arrival):
    """The answer carries the old page's controls, as any message does then. A busy server joins it with the move."""
    page, line = tab.page, Line(tab.page)
    page.add_init_script(_HOLD_THE_DATABASE)
    tab.open()
    expect(tab.slider).to_be_visible()
    expect(page.get_by_role("combobox")).to_be_visible()
    tab.wait_until(lambda: line.held)
    tab.slider.press("Home")
    tab.wait_until(lambda: thresholds(line.held[-1]) == [0])

    page.get_by_test_id("stTopNavLink").filter(has_text="Photos").click()
    tab.wait_until(lambda: line.first_to_another_page(from_fragment=False))
    page.evaluate("openDatabase()")
    tab.wait_until(lambda: line.first_to_another_page(from_fragment=True))
    move, answer = map(line.first_to_another_page, [False, True])
    widgets = answer.rerun_script.widget_states.widgets
    assert thresholds(answer) == [0]
    if arrival == "only the controls":
        for other in [one for one in widgets if not one.id.endswith(("threshold", "set_ids"))]:
            widgets.remove(other)
    if arrival == "after the move":
        line.release(move, answer)
    else:
        answer.rerun_script.ClearField("fragment_id")
        line.release(answer)

    expect(page.get_by_text("No photos yet")).to_be_visible()
