"""A font outside the type scale can stall the page when it is first drawn: see fonts.js."""

from playwright.sync_api import expect

FONTS_OFF_THE_SCALE = """() => {
  const parts = ["fontFamily", "fontStyle", "fontWeight", "fontSize", "textRendering"];
  const font = (element) => parts.map((part) => getComputedStyle(element)[part]).join(" ");
  const prepared = new Set([...document.querySelectorAll("#type-scale *")].map(font));
  return [...document.querySelectorAll("main *")]
    .filter((element) => element.checkVisibility() && !prepared.has(font(element)))
    .map((element) => `${font(element)} in ${element.cloneNode().outerHTML}`);
}"""
LANDMARKS = {
    "Board": "#suggestion",
    "Batch": "#view-batch textarea",
    "MDP": "#mdp-total",
    "Symmetry": ".burnside",
    "Test my code": ".cm-line >> nth=0",
}


def test_every_view_keeps_to_the_fonts_that_are_looked_up_at_the_start(visit):
    page = visit("#board=X../.O./...")
    for view, landmark in LANDMARKS.items():
        page.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(page.locator(landmark)).to_be_visible()
        assert page.evaluate(FONTS_OFF_THE_SCALE) == []
    expect(page.locator("#type-scale")).to_be_hidden()

    page.evaluate("document.querySelector('h1').style.fontSize = '27px'")
    assert "27px" in page.evaluate(FONTS_OFF_THE_SCALE)[0]
