"""The widgets of a live figure, without a browser."""

import gc
import tracemalloc
import weakref
from types import SimpleNamespace

import ipywidgets as widgets
from lessons import ROOT

import mathlearn as ml
from mathlearn.hosts import output
from mathlearn.hosts.jupyter import FigureView

CLICKS = ml.read_data(ROOT / "data" / "click.csv")


def test_a_knob_that_follows_a_typed_value_does_not_round_it():
    view = FigureView(ml.explore(CLICKS))
    before = view.knobs["eta"].value
    view.answer([["type", "eta", "0.541"]])
    assert view.knobs["eta"].value > before
    assert view.live.values["eta"] == 0.541


def test_thousands_of_redraws_leave_memory_level():
    view = FigureView(ml.explore(CLICKS))

    def drag(count):
        for place in range(count):
            view.knobs["eta"].value = place % 200
        gc.collect()

    drag(100)
    objects = len(gc.get_objects())
    drag(2000)
    tracemalloc.start()  # it is slow, so it watches only the last stretch
    drag(200)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 100_000
    assert len(gc.get_objects()) - objects < 500


def test_running_a_cell_again_frees_its_figure(monkeypatch):
    shell = SimpleNamespace()
    monkeypatch.setattr(output, "get_ipython", lambda: shell)
    monkeypatch.setattr(output, "display", lambda *_, **__: None)
    views, counts = weakref.WeakSet(), []
    for run in range(5):
        shell.parent_header = {"metadata": {"cellId": "a"}, "header": {"msg_id": str(run)}}
        for _ in range(2):
            view = FigureView(ml.explore(CLICKS))
            output.show(view, None, "")
            views.add(view)
        counts.append(len(widgets.widgets.widget._instances))
    gc.collect()
    assert len(views) == 2
    assert len(set(counts)) == 1
