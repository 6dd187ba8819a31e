"""The figures in each unit of each roster of the corpus, in the order of the file.

Model-labelled: counted from a plain listing of each file's selections, not with the reader.
A vehicle is one figure, and a transport or retinue follows the unit that holds it.
"""

HEAD_COUNTS = {
    "exports/8th-battlescribe.html": (1, 1, 10, 10, 19, 1, 1, 30, 1, 1, 1, 2),
    "rosters/7th/Necron 1845.rosz": (1, 2, 10, 10, 10, 20, 20, 1),
    "rosters/8th-9th/Guard.ros": (3, 20, 10, 7, 1, 3, 1, 1, 1, 1, 10, 10, 10, 3, 11, 6, 1, 1),
    "rosters/8th-9th/Necron June 2021 2.ros": (1, 20, 4, 3, 1, 2),
    "rosters/8th-9th/NotZipped.rosz": (1, 10, 5, 10, 1, 5, 1, 1, 1),
    "rosters/8th-9th/Salamanders test.ros": (1, 5, 5, 1, 5),
    "rosters/8th-9th/Tau Test.rosz": (
        11, 10, 11, 1, 4, 1, 9, 14, 12, 1, 3, 1, 2, 2, 1, 1, 6, 1, 1, 2, 1, 2, 1, 1, 6,
    ),
    "rosters/8th-9th/longweaponnames.rosz": (1,),
    "rosters/8th-9th/sample-army.rosz": (1, 1, 10, 16, 15, 1, 1, 3, 3, 1, 1, 1, 1, 1, 1, 1),
    "rosters/10th/Marines.json": (*[1] * 12, 5, 5, 5, 5, 6, 6, 6, *[1] * 6),
    "rosters/10th/Necrons 10e.rosz": (1, 1, 3, 1),
    "rosters/10th/Tau 1000.rosz": (1, 1, 10, 10, 10, 1, 1, 1, 1, 1, 1, 3, 3),
    "rosters/10th/Toaster.roz": (*[1] * 8, 10, 10, 10, 6, 3, 3, 3, 3, 3, 4, 2, 2),
    "rosters/10th/Ultramarines_10E.rosz": (3, 5, 1, 1, 5, 1, 3, 1, 1, 1),
    "rosters/10th/yes-multi-statline.rosz": (7,),
    "rosters/heresy1/Berserker Assault.rosz": (3, 2, 10, 10, 10, 1),
    "rosters/heresy1/Blackshields.rosz": (10, 1, 2, 2, 2, 1, 5, 1, 2),
    "rosters/heresy1/Blood Angels.rosz": (10, 1, 10, 1, 1, 2, 2, 2, 1),
    "rosters/heresy1/HH_Test.ros": (1, 10, 3, 1, 10, 10, 10, 1, 5, 1, 1, 1),
    "rosters/heresy1/Hammer of Olympia.rosz": (10, 1, 10, 1, 1, 1, 10, 1, 1),
    "rosters/heresy1/Ironwing Protocol.rosz": (10, 1, 1, 10, 1),
    "rosters/heresy1/Maru Skara.rosz": (10, 1, 10, 1, 1, 1),
    "rosters/heresy1/Thousand Sons Ahriman's Command Squad.rosz": (1, 3, 20, 20),
    "rosters/heresy2-3/HH2 - Dark Angels.rosz": (10, 5, 1, 1, 1, 5, 3, 5, 5, 1, 1, 10, 10, 5, 5, 5),
    "rosters/heresy2-3/Small Game.rosz": (1, 10, 10, 15, 1, 1),
}  # fmt: skip

REFUSED = {
    "rosters/8th-9th/empty-roster.rosz": "empty-roster",
    "rosters/other-games/Khorne Test.rosz": "other-game",
}
