from bridge.model.table import Table, Unit


def test_our_quick_copy_is_pydantics_own():
    unit = Unit(kind="cell", side="Reds", place="Oulu")
    ours, theirs = unit.but(place="Häme"), unit.model_copy(update={"place": "Häme"})
    assert (ours, hash(ours), ours.model_dump(), repr(ours)) == (
        theirs,
        hash(theirs),
        theirs.model_dump(),
        repr(theirs),
    )
    assert unit.place == "Oulu"


def test_a_copied_table_forgets_where_the_old_units_stood():
    table = Table(units=(Unit(kind="cell", place="Oulu"),))
    assert table.at("Oulu") and not table.but(units=()).at("Oulu")
