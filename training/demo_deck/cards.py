"""The deck list and the frame that all cards share."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from training.demo_deck import scenes
from training.demo_deck.canvas import Canvas, rounded_mask

CARD_SIZE = 600, 840
SUPERSAMPLING = 3
CREAM = "#fbf4e4"


class Card(NamedTuple):
    name: str
    paint: Callable[[], Canvas]
    border: str
    ink: str
    dark: bool
    power: int
    kind: str
    abilities: tuple[str, str]


# fmt: off
DECK = (
    Card("Ember Fox", scenes.fox, "#ee8f45", "#3a1d42", False, 6, "Dusk creature",
         ("Kindle: Light one lantern you hold.", "Slip Away: Hide until the next dawn.")),
    Card("Tidesong Whale", scenes.whale, "#55b5c2", "#12305a", True, 9, "Ocean creature",
         ("Long Call: Bring a friend back to hand.", "Breach: Wash every path clear.")),
    Card("Moonwatch Owl", scenes.owl, "#d6b25e", "#1a1f4a", False, 5, "Night creature",
         ("Keen Eye: Look at the top three cards.", "Hush: No one may answer this turn.")),
    Card("Fernlight Moth", scenes.moth, "#86bf8f", "#10322f", True, 3, "Forest creature",
         ("Flutter: Move to any lit place.", "False Eyes: Turn one threat aside.")),
    Card("Drifting Bloom", scenes.jellyfish, "#d98ac4", "#1f1752", True, 4, "Ocean creature",
         ("Shimmer: Copy the last card played.", "Tangle: Hold a rival for one turn.")),
    Card("Last Lighthouse", scenes.lighthouse, "#de6a5a", "#14243a", False, 8, "Coastal place",
         ("Beacon: Reveal all hidden cards.", "Safe Harbour: Shelter two travellers.")),
    Card("Twinpool Koi", scenes.koi, "#5fb39c", "#173f42", False, 2, "River creature",
         ("Circle: Swap two cards in play.", "Upstream: Take another small step.")),
    Card("Dune Voyager", scenes.balloon, "#e5ab52", "#54223a", True, 7, "Desert traveller",
         ("Updraft: Pass over any one place.", "Drop Ballast: Discard one, draw two.")),
    Card("Winter Stag", scenes.stag, "#8aa4d6", "#232b4d", False, 8, "Mountain creature",
         ("First Frost: Still the nearest river.", "Stand Tall: Guard the whole herd.")),
)
# fmt: on


def draw_card(card: Card, number: int) -> Image.Image:
    paper, ink = (card.ink, CREAM) if card.dark else (CREAM, card.ink)
    face = Canvas(*CARD_SIZE, SUPERSAMPLING, card.border)
    face.panel(paper, (24, 24, 576, 816), 16)
    face.text(ink, 44, 67, card.name, 44, bold=0.8)
    face.discs(card.border, (529, 67, 30))
    face.text(card.ink, 529, 67, str(card.power), 40, "mm", bold=1)

    art = card.paint().image
    face.image.paste(art, (40 * SUPERSAMPLING, 108 * SUPERSAMPLING), rounded_mask(art.size, 10 * SUPERSAMPLING))
    face.panel(paper, (164, 555, 436, 599), 22)
    face.panel(card.border, (170, 561, 430, 593), 16)
    face.text(card.ink, 300, 577, card.kind.upper(), 18, "mm", bold=0.4)

    for cost, (ability, y) in enumerate(zip(card.abilities, (626, 706), strict=True), start=1):
        title, effect = ability.split(": ")
        face.discs(card.border, (68, y + 13, 22))
        face.text(card.ink, 68, y + 13, str(cost), 26, "mm", bold=0.6)
        face.text(ink, 106, y, title, 28, bold=0.6)
        face.text(ink, 106, y + 30, effect, 22, bold=0.1)
        face.panel(card.border, (44, y + 54, 556, y + 55.5), 0)

    face.shape(ink, "44,798! 54,778! 61,790! 65,784! 73,798!")
    face.text(ink, 84, 788, f"{number}/{len(DECK)}", 24, bold=0.5)
    face.text(ink, 556, 788, "DEMO DECK", 16, "rm", bold=0.2)
    return face.image.resize(CARD_SIZE, Image.Resampling.LANCZOS)
