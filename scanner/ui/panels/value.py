"""What the collection adds up to: market prices, on request, and how complete each set is."""

from functools import partial

import streamlit as st

from scanner import InputError
from scanner.catalog.prices import MARKETS, Currency, market_prices
from scanner.collection import totals
from scanner.collection.entry import Entry
from scanner.collection.wording import set_title
from scanner.ui import markup
from scanner.ui.markup import Html, counted, tag
from scanner.ui.panels import progress
from scanner.ui.visitor import Visitor

_SIGNS = {"USD": "$", "EUR": "€"}


def money(amount: float, currency: Currency) -> str:
    return f"{_SIGNS[currency]}{amount:,.2f}"


def prices(entries: list[Entry], visitor: Visitor) -> None:
    st.html(tag("div.summary", tag("h2", "Market value")))
    with st.container(horizontal=True, vertical_alignment="center"):
        currency = st.radio(
            "Market",
            list(MARKETS),
            format_func=lambda one: f"{MARKETS[one]} ({one})",
            horizontal=True,
            label_visibility="collapsed",
        )
        if st.button("Fetch prices", icon=":material/payments:", disabled=not entries):
            visitor.wants_prices = True
    with st.container():
        if visitor.wants_prices:
            _fetch(entries, currency, visitor)
    st.html(_worth(entries, visitor.prices))


def _fetch(entries: list[Entry], currency: Currency, visitor: Visitor) -> None:
    # Another game's cards are nothing to TCGdex, and a Japanese card gets no price.
    listed = [entry.card for entry in entries if visitor.shelf.default.catalog.get(entry.card.id)]
    ids = [card.id for card in listed if not card.is_japanese]
    with progress.bar(partial(setattr, visitor, "wants_prices", False)) as report:
        try:
            visitor.prices = market_prices(ids, currency, progress.counting(report, "Card"))
        except InputError as error:
            st.html(markup.problem(str(error)))
        visitor.wants_prices = False


def _worth(entries: list[Entry], known: totals.Prices) -> Html:
    used = [price for entry in entries if (price := totals.price_of(entry, known))]
    if not used:
        advice = "Asks TCGdex about each different Pokémon card. Stay on this page until it ends."
        return tag("p.facts", "TCGdex has no price for any of these copies." if known else advice)
    worth, currency = totals.worth(entries, known), used[0].currency
    dates = sorted({str(price.date) for price in used if price.date}) or ["an unknown date"]
    when = dates[0] if len(dates) == 1 else f"{dates[0]} to {dates[-1]}"
    unpriced = f"Leaves out {counted(worth.unpriced, 'copy', 'copies')} with no price." if worth.unpriced else None
    return tag(
        "div.worth",
        tag("b", money(worth.amount, currency)),
        tag("p.facts", f"{MARKETS[currency]} prices of {when}, whatever the condition. ", unpriced),
    )


def sets(entries: list[Entry], visitor: Visitor) -> None:
    st.html(tag("div.summary", tag("h2", "Sets")))
    rows = [
        tag(
            "li",
            tag("span.name", tag("b", set_title(one.set_id, one.set_name))),
            tag("span.bar", tag("span.fill", style=f"width:{one.owned / one.size:.1%}")),
            tag("span.bits", f"{one.owned:,} of {one.size:,}"),
        )
        for one in totals.completion(entries, visitor.full_scanner.catalog)
    ]
    st.html(tag("ul.sets", *rows) if rows else tag("p.facts", "Each set that you have a card of will show here."))
