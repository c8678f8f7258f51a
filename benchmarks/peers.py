"""The same fit and loss history, drawn with the fastest ordinary use of other libraries.

Each has fixed axes, replaces its data in place, and gets that data from the usual NumPy loop.
"round trip" computes and draws next to nothing: it is the trip from browser to kernel and back.
"""

COMMON = """
import numpy as np, ipywidgets as W
x, y = np.loadtxt("../data/click.csv", delimiter=",", skiprows=1).T
grid = np.linspace(x.min(), x.max(), 200)
def fit(eta, degree, n):
    X, G = (np.vander((v - x.mean()) / x.std(), degree + 1, increasing=True) for v in (x, grid))
    theta, J = np.zeros(degree + 1), np.empty(n)
    for k in range(n):
        r = X @ theta - y
        J[k] = r @ r / (2 * len(y))
        theta = theta - eta / len(y) * (X.T @ r)
    return G @ theta, J, np.arange(1, n + 1)
wide = {"layout": W.Layout(width="600px")}
eta = W.FloatLogSlider(0.003, min=-4, max=-1, step=0.01, description="η", **wide)
degree = W.IntSlider(2, 1, 5, description="degree", **wide)
steps = W.IntSlider(N, 0, 2 * N, step=N // 100, description="iterations", **wide)
def show(draw, figure):
    redraw = lambda _=None: draw(*fit(eta.value, degree.value, steps.value))
    for slider in (eta, degree, steps):
        slider.observe(redraw, "value")
    redraw()
    return W.VBox([eta, degree, steps, figure])
"""

PEERS = {
    "interact": """
import matplotlib.pyplot as plt
@W.interact(eta=eta, degree=degree, n=steps)
def draw(eta, degree, n):
    curve, J, k = fit(eta, degree, n)
    _, (a, b) = plt.subplots(1, 2, figsize=(9, 3.5))
    a.plot(x, y, "o"); a.plot(grid, curve); b.semilogy(k, J); plt.show()
""",
    "ipympl": """
%matplotlib widget
import matplotlib.pyplot as plt
with plt.ioff():
    fig, (a, b) = plt.subplots(1, 2, figsize=(9, 3.5))
a.plot(x, y, "o"); (line,) = a.plot(grid, grid); (loss,) = b.semilogy([1], [1])
a.set(ylim=(0, 700)); b.set(xlim=(0, 2 * N), ylim=(1e2, 1e6))
def draw(curve, J, k):
    line.set_ydata(curve); loss.set_data(k, J); fig.canvas.draw_idle()
show(draw, fig.canvas)
""",
    "bqplot": """
import bqplot as bq
def panel(sx, sy):
    line = bq.Lines(scales={"x": sx, "y": sy})
    axes = [bq.Axis(scale=sx), bq.Axis(scale=sy, orientation="vertical")]
    return line, bq.Figure(marks=[line], axes=axes, layout=W.Layout(width="450px", height="350px"))
line, left = panel(bq.LinearScale(min=20, max=280), bq.LinearScale(min=0, max=700))
loss, right = panel(bq.LinearScale(min=0, max=2 * N), bq.LogScale(min=1e2, max=1e6))
left.marks = [line, bq.Scatter(x=x, y=y, scales=line.scales)]; line.x = grid
def draw(curve, J, k):
    line.y = curve
    with loss.hold_sync():
        loss.x, loss.y = k, J
show(draw, W.HBox([left, right]))
""",
    "plotly": """
import plotly.graph_objects as go
from plotly.subplots import make_subplots
fig = go.FigureWidget(make_subplots(1, 2)).update_layout(width=900, height=350)
fig.add_scatter(x=x, y=y, mode="markers", row=1, col=1).add_scatter(x=grid, row=1, col=1)
fig.add_scatter(row=1, col=2).update_yaxes(type="log", range=[2, 6], col=2)
fig.update_xaxes(range=[0, 2 * N], col=2).update_yaxes(range=[0, 700], col=1)
def draw(curve, J, k):
    with fig.batch_update():
        fig.data[1].y, fig.data[2].x, fig.data[2].y = curve, k, J
show(draw, fig)
""",
    "round trip": """
fit = lambda eta, degree, n: (eta * 1e3 + degree + n / N,)
dot = W.HTML()
def draw(position):
    dot.value = f'<svg width="900" height="350"><circle cx="{position * 8}" cy="99" r="9"/></svg>'
show(draw, dot)
""",
}


def source(peer: str, iterations: int) -> str:
    return f"N = {iterations}{COMMON}{PEERS[peer]}"
