"""The symbols of lesson 12."""

from sklearn.metrics import root_mean_squared_error

MEANINGS = {r"\text{RMSE}": lambda w: root_mean_squared_error(w["y"], w["X"] @ w[r"\theta"])}
