"""The stock Shiny app that we compare against: standard sliders, and the same two charts by render.plot."""

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from scipy import stats
from shiny import App, Inputs, Outputs, Session, render, ui

from bayes_core.distributions import Floats


def _tab(name: str, *sliders: ui.Tag) -> ui._navs.NavPanel:
    plots = ui.layout_columns(ui.output_plot(f"{name}_belief"), ui.output_plot(f"{name}_forecast"), col_widths=(7, 5))
    return ui.nav_panel(name, ui.layout_sidebar(ui.sidebar(*sliders), plots))


page = ui.page_fluid(
    ui.navset_tab(
        _tab(
            "beta",
            ui.input_slider("alpha", "alpha", 0.1, 100, 4, step=0.1),
            ui.input_slider("beta", "beta", 0.1, 100, 6, step=0.1),
            ui.input_slider("successes", "successes", 0, 20, 15),
            ui.input_slider("trials", "trials", 20, 100, 20),
        ),
        _tab(
            "normal",
            ui.input_slider("prior_mean", "prior mean", 0, 300, 180, step=1),
            ui.input_slider("prior_sd", "prior sd", 0.1, 100, 15),
            ui.input_slider("mean", "sample mean", 0, 300, 150),
            ui.input_slider("n", "n", 1, 100, 4),
            ui.input_slider("sigma", "sigma", 0.1, 100, 20),
        ),
    )
)


def _curves(x: Floats, curves: dict[str, Floats], shaded: tuple[float, float] | None = None) -> Figure:
    figure, axes = plt.subplots()
    for label, density in curves.items():
        axes.plot(x, density, label=label)
    if shaded:
        axes.fill_between(x, density, where=((x > shaded[0]) & (x < shaded[1])).tolist(), alpha=0.2)
    axes.legend()
    return figure


def server(input: Inputs, output: Outputs, session: Session) -> None:
    def shapes() -> tuple[float, float]:
        return input.alpha() + input.successes(), input.beta() + input.trials() - input.successes()

    def posterior() -> tuple[float, float]:
        before, added = input.prior_sd() ** -2, input.n() / input.sigma() ** 2
        return (before * input.prior_mean() + added * input.mean()) / (before + added), (before + added) ** -0.5

    @render.plot
    def beta_belief() -> Figure:
        x = np.linspace(0.001, 0.999, 300)
        curves = {
            "Prior": stats.beta.pdf(x, input.alpha(), input.beta()),
            "Likelihood": stats.beta.pdf(x, input.successes() + 1, input.trials() - input.successes() + 1),
            "Posterior": stats.beta.pdf(x, *shapes()),
        }
        return _curves(x, curves, stats.beta.interval(0.95, *shapes()))

    @render.plot
    def beta_forecast() -> Figure:
        figure, axes = plt.subplots()
        for shift, label, (a, b) in ((-0.2, "Prior", (input.alpha(), input.beta())), (0.2, "Posterior", shapes())):
            axes.bar([shift, 1 + shift], [b / (a + b), a / (a + b)], 0.4, label=label)
        axes.legend()
        return figure

    @render.plot
    def normal_belief() -> Figure:
        x = np.linspace(0, 300, 300)
        curves = {
            "Prior": stats.norm.pdf(x, input.prior_mean(), input.prior_sd()),
            "Likelihood": stats.norm.pdf(x, input.mean(), input.sigma() / input.n() ** 0.5),
            "Posterior": stats.norm.pdf(x, *posterior()),
        }
        return _curves(x, curves, stats.norm.interval(0.95, *posterior()))

    @render.plot
    def normal_forecast() -> Figure:
        x = np.linspace(0, 300, 300)
        beliefs = {"Prior": (input.prior_mean(), input.prior_sd()), "Posterior": posterior()}
        return _curves(
            x, {name: stats.norm.pdf(x, m, np.hypot(sd, input.sigma())) for name, (m, sd) in beliefs.items()}
        )


app = App(page, server)
