"""What printing, light and a camera do to a picture. Each effect returns a new array."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from training.synthesis.textures import grain, grey, log_uniform, multiply, screen, stretched

_V, _U = np.mgrid[0:1:32j, 0:1:32j].astype(np.float32)
_THIRDS = np.array([0, 2.1, 4.2], np.float32)


def recolour(rng: Generator, picture: Pixels, strength: float = 1.0) -> Pixels:
    """Saturation, white balance, gamma, contrast and exposure."""
    saturation = np.exp(rng.normal(-0.05, 0.28) * strength)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
    picture = cv2.transform(picture, mix + rng.normal(0, 0.04 * strength, (3, 3)))
    warmth = rng.normal(0, 0.13) * np.array([1, 0, -1.3])
    gain = np.exp((rng.normal(-0.1, 0.2) + warmth + rng.normal(0, 0.05, 3)) * strength)
    black = rng.normal(0.02, 0.06) * strength
    curve = black + (1 - black) * np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0.05, 0.28) * strength)
    return cv2.LUT(picture, np.clip(255 * curve * gain, 0, 255).astype(np.uint8)[None])


def foil(rng: Generator, card: Pixels) -> Pixels:
    """Holo art, a reverse holo's body, or the whole of a full-art card."""
    phase = rng.normal(0, 7) * _U + rng.normal(0, 7) * _V + rng.uniform(0, 7)
    rainbow = np.sin(phase[..., None] + _THIRDS) * rng.uniform(0, 50)
    bands = np.sin(phase * rng.uniform(0.3, 1.5) + rng.uniform(0, 7))[..., None] * rng.uniform(0, 45)
    shiny = multiply(card, stretched(rng.uniform(65, 150) + rainbow + bands, card))
    if rng.random() < 0.5:
        shiny = screen(shiny, stretched(rng.uniform(0, 50) + rainbow + bands, card))
    sparkle = rng.uniform(0, 0.45)
    speckles = grain(rng, card, blur=rng.choice([0.7, 1.5]))
    shiny = cv2.addWeighted(shiny, 1, grey(speckles) if rng.random() < 0.6 else speckles, sparkle, -128 * sparkle)
    if rng.random() < 0.4:  # figures are printed over opaque white and stay as they are
        channel = cv2.blur(cv2.extractChannel(card, int(rng.integers(3))), (3, 3))
        cv2.copyTo(card, ((channel > rng.uniform(60, 200)) ^ rng.choice([False, True])).view(np.uint8), shiny)
    if rng.random() < 0.35:
        shiny = multiply(shiny, _bare_foil(rng, card))
    height, width = card.shape[:2]
    art = np.s_[int(0.11 * height) : int(0.5 * height), int(0.08 * width) : int(0.92 * width)]
    kind = rng.random()
    if kind < 0.28:
        card = card.copy()
        card[art] = shiny[art]
        return card
    if kind < 0.52:
        shiny[art] = card[art]
    return shiny


def _bare_foil(rng: Generator, card: Pixels) -> Pixels:
    """A field that darkens what the catalogue shows as white: on the card it is a mirror, facing a dim room."""
    red, green, blue = cv2.split(card)
    whiteness = np.clip((np.arange(256) - rng.uniform(110, 210)) / 40, 0, 1)
    depth = cv2.LUT(cv2.min(cv2.min(red, green), blue), (rng.uniform(50, 110) * whiteness).astype(np.uint8))
    pattern = grey(grain(rng, card, blur=1.5)) if rng.random() < 0.5 else np.full_like(card, 128)
    return cv2.subtract(np.full_like(card, 128), multiply(cv2.cvtColor(depth, cv2.COLOR_GRAY2RGB), pattern))


def glare(rng: Generator, picture: Pixels) -> Pixels:
    """A lamp's spot, a sleeve's streak or a broad haze."""
    angle = rng.uniform(0, np.pi)
    u, v = _U - rng.random(), _V - rng.random()
    radius = log_uniform(rng, 0.05, 0.35)
    along = (u * np.cos(angle) + v * np.sin(angle)) / (radius * log_uniform(rng, 1, 5))
    across = (v * np.cos(angle) - u * np.sin(angle)) / radius
    peak = rng.uniform(80, 380 if radius < 0.18 else 200)
    return screen(picture, stretched(peak * np.exp(-(along**2) - across**2), picture))


def shade(rng: Generator, picture: Pixels) -> Pixels:
    """Uneven light, or the shadow of the photographer's hand."""
    if rng.random() < 0.75:
        return multiply(picture, stretched(rng.normal(124, 20, (3, 3)), picture))
    side = rng.normal() * (_U - rng.random()) + rng.normal() * (_V - rng.random())
    return multiply(picture, stretched(110 + rng.uniform(10, 45) * np.tanh(side * rng.uniform(4, 30)), picture))


def blur(rng: Generator, picture: Pixels, sigma: float) -> Pixels:
    if rng.random() < 0.7:
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    side = 2 * int(1.5 * sigma + 1) + 1
    streak, turn = np.zeros((side, side), np.float32), int(rng.integers(side))
    cv2.line(streak, (0, turn), (side - 1, side - 1 - turn), 1.0)
    return cv2.filter2D(picture, -1, (streak if rng.random() < 0.5 else streak.T) / streak.sum())


def noise(rng: Generator, picture: Pixels, sigma: float) -> Pixels:
    return cv2.addWeighted(picture, 1, grain(rng, picture), sigma / 48, -128 * sigma / 48)


def jpeg(picture: Pixels, quality: int) -> Pixels:
    encoded = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB))


def camera(rng: Generator, picture: Pixels, max_blur: float = 1.2) -> Pixels:
    picture = recolour(rng, shade(rng, picture))
    if rng.random() < 0.05:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 0.65))
    if rng.random() < 0.45:
        picture = blur(rng, picture, log_uniform(rng, 0.4, max_blur))
    if rng.random() < 0.5:
        picture = noise(rng, picture, log_uniform(rng, 1, 9))
    return jpeg(picture, int(rng.integers(35, 90))) if rng.random() < 0.2 else picture
