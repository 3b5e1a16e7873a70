"""The study page's ranges before the flop, its solver's form and its drills."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from sidepot import NoLimit
from sidepot.errors import SetupError
from sidepot.game.legal import Street
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO
from sidepot.solver import PreflopSpot, solve_preflop
from sidepot.strategy import Assumptions
from sidepot.study.drills import Wanted, deal_drill
from sidepot.study.index.importing import import_files
from sidepot.study.reviews.facts import kind_of
from sidepot.web.common.form_errors import FormError
from sidepot.web.study import drills, forms, preflop, solving
from sidepot.web.study.solver_form import form_at
from sidepot.words.positions import position_names
from tests.dealing import act, rigged
from tests.study.hands import with_anna, write
from tests.web.browsers import PHONE, assert_drawn, button, ready
from tests.web.guests import Guest
from tests.web.servers import Study

pytestmark = pytest.mark.usefixtures("compiled")
RIVER = {"board": "Ks9d4c7h2s", "pot": "100", "stack": "100"}


@pytest.fixture
def study(tmp_path):
    server = Study(tmp_path / "index.sqlite3")
    yield server
    server.stop()


def solved(line=(), **fields):
    spot = forms.SpotForm(**RIVER | fields)
    return solving.further(forms.SolveForm(spot=spot, line=line))["point"]


def test_the_form_takes_three_players_and_rake():
    """The aces always win a checked pot of 100, less 5% capped at 2.5, in hundredths."""
    point = solved(ranges=("AA", "QQ", "JJ"), bets="none", rake="5%", rake_cap="2.5")
    assert [round(each["ev"]) for each in point["ranges"]] == [9750, 0, 0]


def test_a_lock_fixes_a_play_and_the_rest_adapts():
    """Against a player who never bluffs, a bluff-catcher always folds."""
    lock = forms.LockForm(hands="33", play="check")
    point = solved(("bet 100",), ranges=("AA,33", "QQ"), bets="pot", locks=(lock,))
    assert point["actions"][0]["frequency"] > 0.99


def test_sizes_differ_by_player():
    point = solved(("check",), ranges=("AA,33", "QQ,55"), bets="50% | second: 25%")
    assert [each["move"] for each in point["actions"]] == ["check", "bet 25"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"rake": "101"}, "rake"),
        ({"stacks": ("", "x")}, "stacks.1"),
        ({"bets": "moon: 50%"}, "bets"),
        ({"max_raises": "1.5"}, "max_raises"),
        ({"after": "dance"}, "after"),
        ({"locks": (forms.LockForm(play=""),)}, "locks.0.play"),
        ({"locks": (forms.LockForm(hands="ZZ", play="check"),)}, "locks.0"),
    ],
)
def test_a_refusal_names_its_field(fields, field):
    with pytest.raises(FormError) as refused:
        solved(ranges=("AA", "QQ"), **fields)
    assert refused.value.field == field


def test_a_player_without_a_range_is_asked_for_one():
    with pytest.raises(FormError, match="Give this player a range") as refused:
        solved(ranges=("AA", "QQ", " "))
    assert refused.value.field == "ranges.2"


def test_a_flop_starts_with_the_pot_the_stacks_and_the_rake():
    table = forms.TableForm(seats=("", "", "20"), stacks=30, rake=5, rake_cap=3, opens=(2,))
    flop = preflop.browse(forms.PreflopForm(table=table, line=(200, -1, 0)))["flop"]
    wanted = {"names.0": "BB", "names.1": "BTN", "pot": "4.5bb", "stack": "18", "stacks.0": "28"}
    assert flop.items() >= (wanted | {"rake": "5", "rake_cap": "3"}).items()
    assert flop["last_bettor"] == "second"


@pytest.mark.parametrize(
    ("moves", "after", "pot"), [("c 250", "check, bet 2.5", 550), ("c 250 f", "", 300)]
)
def test_a_decision_becomes_a_form_that_is_solved_at_that_decision(moves, after, pot):
    """Three limp for $1. After a fold, the form starts with the street."""
    hand = rigged(["AsKs", "QdQc", "9h8h"], "7s9dJc Qh 8d", [2000, 1500, 2000], NoLimit(50, 100))
    act(hand, f"c c c c c c c c c {moves}")
    fields = form_at(hand.view(hand.to_act), Assumptions([70, 30], [900]), 2)
    wanted = {"players": "3", "pot": "3", "stack": "19", "stacks.1": "14", "after": after}
    assert fields.items() >= (wanted | {"names.2": "BTN", "other_stacks": "9"}).items()
    lists = {key: tuple(fields[f"{key}.{at}"] for at in range(3)) for key in ("ranges", "stacks")}
    typed = {key: text for key, text in fields.items() if key in forms.SpotForm.model_fields}
    spot = solving._spot(forms.SpotForm(**typed | lists))
    assert spot.state().pot * 10 ** (2 - spot.decimals) == pot
    assert (spot.state().to_act, spot.prizes) == (2 if after else 0, (70, 30))


def test_the_forms_effective_stack_is_what_can_be_matched():
    hand = act(rigged(["AsKs", "QdQc"], "7s9dJc Qh 8d", [414, 390], NoLimit(1, 2)), "c c c c c c")
    fields = form_at(hand.view(hand.to_act), Assumptions(), 0)
    assert [fields[key] for key in ("stack", "stacks.0", "stacks.1")] == ["388", "412", ""]
    assert (fields["names.0"], fields["names.1"]) == ("BB", "BTN/SB")


def test_a_drill_at_a_tournaments_table_is_told_in_its_chips():
    table = forms.TableForm(seats=("", ""), stacks=1000, blind=120)
    question = drills.question(forms.DrillForm(table=table, kind="unopened", seed=1))
    assert (question["big_blind"], question["money"]["decimals"]) == (120, 0)
    assert "180" in question["facts"][0]["en"]


@pytest.mark.parametrize(
    ("elsewhere", "told"),
    [((2.5,), "Stacks at other tables: 2.5."), (range(1, 14), "13 more players are left")],
)
def test_a_drill_tells_the_prizes_and_who_is_elsewhere(elsewhere, told):
    table = forms.TableForm(seats=("", ""), stacks=8, prizes=(65, 35), elsewhere=tuple(elsewhere))
    facts = drills.question(forms.DrillForm(table=table, seed=1))["facts"]
    assert facts[-1]["en"].startswith(f"Prizes: 65; 35. {told}")


def test_an_open_below_the_least_raise_is_refused():
    table = forms.TableForm(seats=("", "", "1.2"), stacks=30, opens=(2.5, 1.5))
    with pytest.raises(FormError, match="at least 2 bb") as refused:
        preflop.browse(forms.PreflopForm(table=table))
    assert refused.value.field == "opens"


def test_own_play_is_that_of_the_hands_that_came_there(study, tmp_path):
    plays = [("AsAh", "f f f 6 f f"), ("AcAd", "f f f f f"), ("KsKh", "f f f c f c")]
    plays += [("QsQd", "6 f f f f f")]  # it was raised before her
    hands = [with_anna(5, *each, id=n, day="2026-01-01") for n, each in enumerate(plays, 1)]
    import_files(study.index, [write(tmp_path / "few.phhs", hands)], 1)

    def own(*kinds, depth=100):
        form = {"players": 6, "seat": 5, "depth": depth, "kinds": kinds}
        found = Guest(study, cookie="none").http("/api/preflop/own?player=Anna", form).json
        return sorted((hand["cell"], hand["kind"]) for hand in found["hands"])

    folds = ["fold"] * 3
    assert own(*folds) == [("AA", "fold"), ("AA", "raise_to"), ("KK", "check_or_call")]
    assert own("raise_to", "fold", "fold") == [("QQ", "fold")]
    assert own(*folds, depth=20) == []


@pytest.mark.parametrize(
    "wanted",
    [
        Wanted(Street.PREFLOP, "facing_open", "BB"),
        Wanted(Street.PREFLOP, "facing_3bet", "BTN"),
        Wanted(Street.FLOP, "continuation", "BTN", "raised"),
        Wanted(Street.TURN, "facing_bet", "BB", "raised"),
    ],
)
def test_a_drill_deals_the_spot_that_was_chosen(wanted):
    hand = deal_drill(solve_preflop(PreflopSpot(NoLimit(50, 100), [4000] * 3)), wanted, Random(1))
    seat = hand.to_act
    dealt = hand.street, kind_of(hand.view(seat)), position_names(hand.setup)[seat]
    assert dealt == wanted[:3]
    assert [None not in hole for hole in hand.hole_cards] == [each == seat for each in range(3)]


def test_a_drill_after_the_flop_deals_only_hands_that_the_ranges_bring_there():
    """The strategy's ranges keep a little of every hand, which nobody is to be asked about."""
    solution = solve_preflop(PreflopSpot(NoLimit(50, 100), [10000] * 2))
    possible = set()

    class Watched(Random):
        def choices(self, population, weights):
            possible.update(CELL_NAMES[CELL_OF_COMBO[at]] for at, w in enumerate(weights) if w)
            return super().choices(population, weights)

    deal_drill(solution, Wanted(Street.FLOP, "continuation", "BB", "3bet"), Watched(1))
    assert "AKs" in possible
    assert not possible & {"72o", "82o", "32o"}


def test_a_spot_that_cannot_come_is_refused():
    solution = solve_preflop(PreflopSpot(NoLimit(50, 100), [4000] * 3))
    for wanted in (
        Wanted(kind="facing_open", position="BTN"),
        Wanted(Street.FLOP, "checked_to", "SB"),
    ):
        with pytest.raises(SetupError, match="hardly ever"):
            deal_drill(solution, wanted, Random(1))


def test_a_drill_is_told_in_big_blinds():
    table = forms.TableForm(seats=("", ""), stacks=8)
    steps = drills.question(forms.DrillForm(table=table, seed=1))["replay"]["steps"]
    assert "0.50" in str([step["lines"] for step in steps])


def test_an_answer_costs_what_it_gives_up_beyond_the_error():
    table = forms.TableForm(seats=("", ""), stacks=8)
    losses = []
    for seed in range(6):
        drill = forms.DrillForm(table=table, kind="facing_open", seed=seed)
        [decision] = drills.answer(forms.DrillAnswerForm(drill=drill, option=0))["decisions"]
        gap = max(each["value_bb"] for each in decision["options"])  # a fold is worth 0
        assert decision["played"] == "fold"
        assert decision["loss_bb"] <= (gap if gap > decision["error_bb"] else 0)
        losses.append(decision["loss_bb"])
    assert min(losses) == 0 < max(losses)


def test_back_and_a_reload_keep_the_place_in_a_line(study, visit, tmp_path):
    hand = with_anna(1, "AsAh", "f", id=1, day="2026-01-01", seats=2)
    import_files(study.index, [write(tmp_path / "one.phhs", [hand])], 1)
    page = visit(study.url + "/preflop?player=Anna", PHONE)
    step, stack = page.locator(".trail [aria-current=true]"), page.get_by_label("Each stack")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Push or fold only").check()
    stack.fill("10")
    button(page, "Solve").click()
    expect(page.locator("[data-cell=AA]")).to_have_text(re.compile(r"AA\s*3\.\d\d"))
    expect(page.locator("[data-cell='72o']")).to_contain_text("−0.")
    expect(page.locator(".explorer")).to_contain_text("more than 0.001 bb")
    assert_drawn(page)
    page.get_by_label("Lay my own play over it").check()
    button(page, re.compile("All-in ·")).click()
    expect(step).to_contain_text("all-in")
    page.reload()
    expect(page.get_by_label("Lay my own play over it")).to_be_checked()
    stack.fill("8")
    button(page, "Solve").click()
    expect(page.locator(".next")).to_contain_text("7.5")
    page.go_back()
    expect(step).to_contain_text("all-in")
    expect(stack).to_have_value("10")
    page.go_back()
    expect(step).to_have_text("Start")
    expect(page.locator(".next")).to_contain_text("9.5")

    page.get_by_role("link", name="Solver").click()
    page.get_by_label("Board").fill(RIVER["board"])
    button(page, "Solve").click()
    button(page, re.compile("Check ·")).click()
    expect(step).to_have_text("check")
    button(page, "Add a lock").click()
    page.get_by_label("Must play").fill("check")
    button(page, "Solve").click()
    expect(button(page, "Check · 100%")).to_be_visible()
    page.reload()
    expect(step).to_have_text("check")
    page.get_by_text("More settings").click()
    page.get_by_label("Prizes left").fill("70, 30")
    button(page, "Solve").click()
    expect(page.locator(".reviewing")).to_contain_text("worth in prizes")
    expect(step).to_have_text("Start")


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_tabs_take_two_rows_on_a_phone(study, visit, locale):
    page = visit(study.url + "/equity", PHONE, locale=locale)
    tabs = page.locator(".tabs a")
    tabs.last.wait_for()
    expect(page.locator(".tabs").get_by_role("group")).to_have_count(3)
    assert len(set(tabs.evaluate_all("all => all.map(tab => tab.offsetTop)"))) == 2
    assert_drawn(page, (320, 568), (480, 800), (860, 800), (1180, 800))


def test_ranges_are_browsed_to_a_flop_which_is_solved_and_kept(study, visit, tmp_path):
    hand = with_anna(1, "AsAh", "f", id=1, day="2026-01-01", seats=2)
    import_files(study.index, [write(tmp_path / "one.phhs", [hand])], 1)
    page = visit(study.url + "/preflop?player=Anna", PHONE)
    page.get_by_label("Players").select_option("2")
    button(page, "Solve").click()
    page.get_by_label("Lay my own play over it").check()
    expect(page.locator("[data-cell=AA]")).to_have_attribute("aria-label", re.compile("Fold 100%"))
    page.locator("[data-cell=AA]").tap()
    expect(page.get_by_role("link", name="AA: fold")).to_have_attribute("href", re.compile("s/1"))
    assert_drawn(page)
    for move in "Raise to", "Call":
        page.locator(".moves").get_by_role("button", name=move).first.click()
        expect(page.locator(".trail [aria-current=true]")).to_contain_text(move, ignore_case=True)
    page.reload()
    button(page, "Go on to a flop").click()
    for card in "king of spades", "nine of diamonds", "four of clubs", "seven of hearts":
        button(page, card).click()
    button(page, "two of spades").press("Enter")
    page.get_by_text("Kept spots").click()
    page.get_by_label("The spot's name").fill("<b>Dry</b>")
    button(page, "Keep this spot").click()
    expect(page.locator(".kept-spots")).to_contain_text("<b>Dry</b>")
    assert_drawn(page)

    page = visit(study.url + "/solve", PHONE)
    page.get_by_text("Paint it on the grid").first.click()
    button(page, "Clear").first.click()
    page.locator("[data-cell=AA]").first.tap()
    page.get_by_label("Brush").first.select_option("0.5")
    page.locator("[data-cell=AA]").first.press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.locator("[name='ranges.0']")).to_have_value("AA, AKs:0.5")
    page.get_by_text("Kept spots").click()
    button(page, "<b>Dry</b>").click()
    expect(page.get_by_label("Board")).to_have_value("Ks 9d 4c 7h 2s")
    button(page, "Solve").click()
    expect(page.locator(".next")).to_contain_text("To act: BB")
    expect(page.locator(".mix [role=img]").first).to_have_attribute("title", re.compile("%, EV"))
    assert_drawn(page)

    page.goto(study.url + "/drills")
    page.get_by_label("Players").select_option("2")
    held = []
    page.route("**/api/drill", held.append, times=1)
    button(page, "Start the drill").click()
    expect(page.get_by_role("status")).to_have_text(re.compile(r"Working…\d+ s"))
    held[0].continue_()
    question = ready(page, ".asking").locator(".asking").inner_text()
    expect(page.get_by_text("Working…")).to_have_count(0)
    page.reload()
    assert ready(page, ".asking").locator(".asking").inner_text() == question
    for asked, key in enumerate("12", 1):
        ready(page, ".asking")
        assert_drawn(page)
        ready(page, ".asking").keyboard.press(key)
        expect(page.locator(".outcome")).to_contain_text(f"of {asked}.")
        if asked == 1:
            verdict = page.locator(".outcome").inner_text()
            page.reload()
            assert page.locator(".outcome").inner_text() == verdict
        page.locator(".judged").wait_for()
        assert_drawn(page)
        button(page, "Next hand").click()
