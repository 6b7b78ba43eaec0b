from scanner import Card
from scanner.catalog import variants
from scanner.catalog.translation import translated

ENGLISH = [
    Card("a-1", "Samurott", dex="503", hp="140", illustrator="Aoki"),
    Card("a-2", "Samurott", dex="503", hp="160", illustrator="Baba"),
    Card("a-3", "Hisuian Samurott V", dex="503", hp="220", illustrator="Chiba"),
]


def japanese(name, hp="1", illustrator="", year="2022"):
    return Card(f"ja:{name}{hp}", name, release_date=f"{year}-01-01", dex="503", hp=hp, illustrator=illustrator)


def test_japanese_cards_get_the_english_name_only_where_it_is_known():
    cards = {
        japanese("ダイケンキ"): "Samurott",
        japanese("ダイケンキex"): "Samurott ex",
        japanese("ヒスイ ダイケンキV", "220", "chiba"): "Hisuian Samurott V",
        japanese("ヒスイ ダイケンキV", "220", "Doi"): "Hisuian Samurott V",
        japanese("かがやくダイケンキ"): "",
        Card("ja:trainer", "ホップ"): "",
    }
    assert [card.english_name for card in translated(list(cards), ENGLISH)] == list(cards.values())


def test_an_old_card_whose_listed_name_is_wrong_gets_its_species():
    _, old = translated([japanese("ダイケンキ"), japanese("サムロット", year="2001")], ENGLISH)
    assert old.names == "ja=ダイケンキ|en=Samurott"


def test_variants_give_finishes_and_editions():
    listed = [
        {"type": "holo", "subtype": "unlimited"},
        {"type": "holo", "subtype": "shadowless", "stamp": ["1st-edition"]},
        {"type": "normal", "subtype": "shadowless"},
    ]
    assert (variants.finishes(listed), variants.editions(listed)) == ("normal|holo", "1st|shadowless|unlimited")
    assert variants.editions([{"type": "holo", "stamp": ["1st Edition"]}]) == "1st"
    assert variants.editions([]) == ""
