"""Each game in a browser, from the home screen to its result."""


def test_the_home_screens_cards_are_buttons_on_a_page_that_is_not_a_secure_context(visit):
    player = visit()
    assert not player.page.evaluate("isSecureContext")
    player.click("Spacewar")
    with player.hurrying():
        player.wait_for("Start")
    assert player.python("len(app.scenes)") == 2
