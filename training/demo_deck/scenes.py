"""The nine illustrations, each painted back to front in a 100 x 90 window."""

from training.demo_deck.canvas import Canvas


def window(*sky: str) -> Canvas:
    return Canvas(100, 90, 15.6, *sky)


def fox() -> Canvas:
    art = window("#47265e", "#c9506a", "#ffb062", "#ffd98a")
    art.specks("#ffe9c9", 30, (0, 0, 100, 22))
    art.glow("#fff0c0", 26, 46, 15)
    art.ridge("#c25a6c", 52, 57, 60, 50, 44, 50)
    art.ridge("#7c3763", 68, 64, 69, 64, 58, 60)
    art.pines("#4d2552", (6, 78, 26), (17, 78, 17), (95, 72, 32))
    art.ridge("#2b1838", 84, 81, 77, 74, 74, 79)
    art.place(66, 0, mirror=True)
    art.shape("#d9531e", "0,40! 8,42 12,56 16,68 13,78! 0,78!")
    art.shape("#fff1dc", "0,42! 8,44! 6,55 0,65!")
    art.shape("#3a1a2c", "2,65! 6.5,62! 6,78! 2,78!")
    art.shape("#f47b2a", "0,25! 5,25! 14,13! 15,23 14,30! 18,37! 9,43 0,49!")
    art.shape("#3a1a2c", "8,25! 13,18! 13,28!", "4,35.5! 6,33.2 9.5,32.6! 7.4,35.2")
    art.shape("#fff1dc", "18,37! 10,37 4,41 0,48! 0,49.4! 9,44")
    art.discs("#3a1a2c", (0, 47.6, 1.9))
    art.place()
    art.shape("#f47b2a", "81,71! 77,81 59,84 42,77 35,57! 48,63 61,73 72,74")
    art.shape("#fff1dc", "35,57! 43,60 49,64! 44,65! 46,70! 41,69! 41,76! 36.5,68")
    return art


def whale() -> Canvas:
    art = window("#fdf3d8", "#ffd9ae", "#ffd9ae")
    art.glow("#ff9d6e", 78, 19, 9)
    for depth, colour in enumerate(("#8fdcd2", "#5cc2c4", "#36a0b5", "#227ea0", "#185f88")):
        art.ridge(colour, *[23 + depth * 14 + 2 * (-1) ** (step + depth) for step in range(9 - depth)])
    back, flukes = "7,46 16,36 38,37 60,49 74,51", "81,43! 73,38 71,30! 79,33 84,38! 90,34 98,35! 94,42 87,45!"
    art.shape("#12305a", f"{back} {flukes} 79,61 58,69 30,66 12,57")
    art.shape("#e6f5ee", "6.6,49! 20,52 34,55 49,64 63,68! 48,70 28,66.5 12,58")
    art.line("#8fbccb", 0.5, "11,53! 24,57 40,63!", "15,58! 26,61.5 42,67!")
    art.shape("#1d4879", "37,56! 46,59 53,70 57,79! 45,73")
    art.discs("#e6f5ee", (29, 49, 1.2))
    art.specks("#7fb5d6", 16, (36, 44, 50, 53), 0.7)
    art.place(24, 35, mirror=True)
    art.shape("#ffffff", "0,0! 2,-11 7,-17 12,-15 11,-12 6,-13", "0,0! 0,-25! 2.4,-23 1.6,-15")
    art.place()
    for x, y in ((10, 76), (19, 80), (12, 84), (27, 85), (78, 76), (87, 72), (86, 80)):
        art.shape("#ffd9ae", f"{x},{y}! {x + 2},{y - 1} {x + 5},{y + 1}! {x + 5},{y - 1}! {x + 2},{y + 1}")
    return art


def owl() -> Canvas:
    art = window("#111638", "#232d63", "#46508f")
    art.specks("#fff6d6", 90, (0, 0, 100, 75))
    art.glow("#fbf0c8", 40, 32, 27)
    art.discs("#eddca6", (21, 27, 4), (55, 15, 3), (61, 32, 2), (29, 14, 2))
    art.pines("#171b42", (70, 92, 28), (83, 92, 42), (96, 92, 34), (8, 94, 18), (58, 94, 15))
    art.shape("#0c0e26", "-2,70! 30,71 58,69 76,58! 62,71 34,76 -2,78!")
    art.place(39, 0, mirror=True)
    art.shape("#5c3f55", "0,24! 7,24 15,18! 14,27 15.5,36 14,44 14,62 5,73! 4,83! 0,85!")
    art.shape("#d9ae82", "0,44! 9,46 10,60 5,70 0,72!")
    art.shape("#3b2945", "13,41! 18,51 17,63 10,74! 9,57")
    for x, y in ((0, 51), (5, 52), (2.6, 56), (0, 61), (5, 61), (2.6, 65)):
        art.line("#8a5f5c", 0.6, f"{x - 1.4},{y}! {x},{y + 1.3} {x + 1.4},{y}!")
    for colour, radius in (("#f6e3c0", 7), ("#f2a531", 4.2), ("#16132c", 2.7)):
        art.discs(colour, (6.6, 35, radius))
    art.discs("#ffffff", (5.7, 34, 0.8))
    art.shape("#f2a531", "0,37! 2,39! 0,45!", "3,70 6,70 6,74! 4.5,73! 3,74!")
    return art


def moth() -> Canvas:
    art = window("#0d2b2c", "#17483f")
    for x, degrees in ((2, 12), (-4, 50), (98, -10), (104, -52)):
        for step in range(9):
            art.place(x, 94, 1.1, degrees, mirror=True)
            y, reach = -4 - step * 5, 10 - step
            art.shape("#2a6d55", f"0,{y}! {reach / 2},{y - 5} {reach},{y - 6}! {reach * 0.7},{y - 2}")
    art.place()
    art.specks("#f7e08a", 60, (0, 0, 100, 90), 0.6)
    art.place(50, 0, mirror=True)
    art.shape("#8fd3a8", "1,38! 22,41 29,51 21,62 17,72 20,84! 12,77 8,62")
    art.shape("#e58f8a", "1,31! 18,17 38,10 46,14 40,30 28,45 1,42!")
    art.shape("#dff5cb", "1,33! 18,20 37,13 42,16 37,29 26,42.5 1,41!")
    art.line("#a9dab0", 0.5, "3,36! 20,24 38,16!", "3,37! 20,31 36,27!", "3,39! 16,39 28,38!")
    for colour, radius in (("#f2b84b", 5), ("#6d3557", 3.3), ("#fff8e4", 1.3)):
        art.discs(colour, (25, 28, radius), (17, 52, radius * 0.75))
    art.shape("#fff8e4", "0,25! 3,27 4.4,36 3.4,50 0,59!")
    art.shape("#f2b84b", "1,26! 3,17 10,10! 8,19")
    art.line("#e58f8a", 0.8, "0,43! 4,42!", "0,47! 3.7,46!", "0,51! 3.2,50!")
    return art


def jellyfish() -> Canvas:
    art = window("#3a2a86", "#1c1650", "#0b0a28")
    art.discs("#ff8fd012", *[(64, 27, radius) for radius in (28, 37, 48)])
    art.specks("#8fe6ff", 70, (0, 0, 100, 90), 0.6)
    for x, y, zoom, degrees in ((15, 19, 0.33, -12), (86, 68, 0.3, 10), (63, 31, 1, 30)):
        art.place(x, y, zoom, degrees)
        for root in range(-18, 19, 6):
            bends = [f"{root + art.rng.uniform(1, 3.4) * (-1) ** i},{i * (14 - abs(root) / 4)}" for i in range(1, 5)]
            art.line("#8fe6ff", 0.55, f"{root},0! {' '.join(bends)}!")
        art.shape("#e56bb8", "-10,0! -7,13 -11,26 -6,39 -8,54! -3,39 -6,26 -1,13 -2,0!")
        art.shape("#ffb3dc", "1,0! 4,13 0,27 5,41 2,60! 8,41 5,27 10,13 9,0!")
        art.place(x, y, zoom, degrees, mirror=True)
        art.discs("#e56bb8", *[(root, 0.5, 3.2) for root in (0, 6.4, 12.8, 19)])
        art.shape("#ffb3dc", "0,-23! 6,-22.4 16,-17 21.5,-7 22,1! 11,0 0,0!")
        art.shape("#ffe8f3", "0,-20! 5,-19.5 12,-15 16,-6! 8,-7.5 0,-8!")
        art.discs("#ffffff", (0, -3.8, 1.2), (7, -3.6, 1.1), (14, -3, 1))
    return art


def lighthouse() -> Canvas:
    art = window("#1b3350", "#3d6b85", "#e8b296", "#e8b296")
    art.specks("#ffffff", 40, (0, 0, 100, 30))
    art.shape("#ffe9a055", "24,20! 102,-2! 102,48!")
    art.shape("#fff2bddd", "24,20! 102,9! 102,35!")
    art.ridge("#3c7c91", 66, 66)
    art.shape("#fff6e6", "76,52! 76,65! 68,65!", "77,55! 83,65! 77,65!")
    art.shape("#14243a", "67,66! 84,66! 81,69! 70,69!")
    art.ridge("#2a5f7a", *[74, 72] * 7)
    art.shape("#14243a", "-2,60! 12,63! 38,63! 44,70! 51,73! 60,92! -2,92!")
    art.ridge("#1d4563", *[82, 85] * 5)
    art.place(24, 0, mirror=True)
    art.glow("#fff2bd", 0, 20, 4.5)
    art.shape("#fff6e6", "0,25! 5,25! 9,64! 0,64!")
    art.shape("#d8483f", "0,32! 5.7,32! 6.5,40! 0,40!", "0,48! 7.4,48! 8.2,56! 0,56!", "0,9! 6.5,16! 0,16!")
    art.shape("#14243a", "0,24! 7.5,24! 6,27! 0,27!", "0,58! 1.8,59 2,64! 0,64!", "0,42! 1,42! 1,46! 0,46!")
    art.line("#14243a", 0.7, "4.4,16! 4.4,24!")
    return art


def koi() -> Canvas:
    art = window("#d9f0e2", "#8fcfc4")
    art.discs("#2f8f9a26", *[(56, 52, radius) for radius in (18, 29, 40, 51)])
    for x, y, degrees, body, patch in ((36, 36, 35, "#fffaf0", "#e8492b"), (67, 57, 215, "#1d2c44", "#f5b13d")):
        art.place(x, y, 1.05, degrees)
        art.shape(patch, "-5,-13! -14,-10 -17,-3! -6,-5", "6,-14! 14,-11 16,-4! 5,-6")
        art.shape(patch, "6,18! 15,19 23,26! 13,26! 11,36! 6,28")
        art.shape(body, "1,-28 7,-22 7,-8 4,5 8,22! -3,11 -8,-6 -6,-21")
        art.shape(patch, "1,-26 4,-22 1,-17 -3,-21", "-6,-12 2,-13 5,-8 0,-3 -6,-3", "-3,3 2,2 3,11 0,10")
        art.discs("#0c1424", (-4, -22.5, 0.9), (5.6, -22.5, 0.9))
    for x, y, zoom, degrees in ((9, 9, 1.4, 60), (88, 11, 1.1, 170), (14, 80, 1.2, 0), (94, 84, 0.8, 250)):
        art.place(x, y, zoom, degrees)
        art.shape("#26735c", "0,0! 3,-9.5! 8.5,-5 9.5,3 4,9 -4,9 -9.5,3 -8.5,-5 -2,-9.8!")
    for petal in range(16):
        art.place(18, 77, 1 - petal // 8 * 0.35, petal * 45 + petal // 8 * 22)
        art.shape("#f59ab0" if petal < 8 else "#ffe3e8", "0,0! 2.4,-4.5 0,-9! -2.4,-4.5")
    art.discs("#f5b13d", (0, 0, 2.4))
    return art


def balloon() -> Canvas:
    art = window("#7cc6d6", "#fbeccb", "#ffd08a")
    art.glow("#fffdf0", 22, 50, 9)
    art.ridge("#e9a56b", 62, 57, 63, 66, 61, 64)
    art.shape("#b9553e", "-2,46! 8,46! 10,57! 14,58! 16,52! 21,52! 25,68! 36,78! -2,78!")
    art.ridge("#cf7345", 66, 70, 76, 73, 68, 72)
    art.ridge("#7c3238", 72, 77, 82, 87, 85, 80)
    for x, y, zoom in ((32, 19, 0.3), (68, 26, 1)):
        art.place(x, y, zoom, mirror=True)
        art.line("#46233a", 0.5, "5,25! 3,34!")
        art.shape("#46233a", "0,33! 4.4,33! 3.5,39! 0,39!")
        for colour, half in (("#8f2545", 21), ("#f08a3c", 16), ("#fff3d9", 10.5), ("#c93a48", 4.5)):
            outline = f"{half * 0.65},-17 {half},-3 {half * 0.76},12 {half / 4},26!"
            art.shape(colour, f"0,-22! {half * 0.2},-21.6 {outline} 0,26!")
    return art


def stag() -> Canvas:
    art = window("#b4cbe6", "#f6e6e6", "#ffffff")
    art.shape("#8ea6cf", "30,62! 62,22! 70,30! 83,10! 112,62!")
    art.shape("#ffffff", "83,10! 92,26! 86,23! 82,30! 79,23! 73,26!", "62,22! 69,29! 63,29! 60,34! 55,31!")
    art.ridge("#d5e1f2", 60, 62, 58, 55, 58)
    art.pines("#4b6899", (72, 68, 17), (83, 72, 25), (95, 76, 34))
    art.ridge("#ffffff", 76, 72, 75, 73, 80)
    art.place(34, 0, mirror=True)
    art.line(
        "#232b4d", 1.7, "3,41! 10,33 18,25 21,8!", "9,34! 6,27 7,20!", "15,29! 12,20 13,12!", "17,27! 25,23 29,15!"
    )
    art.shape("#232b4d", "0,52! 8,52 11,68 19,81 21,92! 0,92!", "6,43! 12,38 20,37! 16,44 7,47!")
    art.shape("#dfe8f6", "0,62! 7,62! 8,72! 5,71! 4,79! 2,77! 0,86!", "10,43! 13,40.4 17,39! 14,43")
    art.shape("#3d4a78", "0,38! 6,40 9,47 6,57 3.6,65 0,67!")
    art.shape("#ffd98a", "3.4,50! 5,48 7.4,47.6! 6,49.8", "0,41! 1.3,43.5! 0,46!")
    art.discs("#12162e", (0, 63, 2.5))
    art.place()
    art.specks("#ffffff", 70, (0, 0, 100, 42), 0.55)
    return art
