"""The style file, config/figures.yaml, and the Matplotlib settings that follow from it."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from ebrl.config.model import Model
from ebrl.config.yaml_files import read_yaml

Format = Literal["png", "pdf", "svg"]


class Style(Model):
    width: Annotated[float, Field(ge=2, le=50)] = 7
    font_size: Annotated[float, Field(ge=3, le=72)] = 8
    formats: Annotated[tuple[Format, ...], Field(min_length=1)] = ("png", "pdf")
    captioned: tuple[Literal[Format, "gif"], ...] = ("png", "gif")
    dpi: Annotated[float, Field(ge=20, le=1200)] = 150
    theme: Literal["ticks", "white", "whitegrid", "dark", "darkgrid"] = "ticks"
    matplotlib: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(read_yaml(path), str(path))

    def settings(self) -> dict[Any, Any]:
        """Returns Matplotlib's settings. All sizes scale with the font, so a slide looks like an enlarged page."""
        import matplotlib  # slow to import, and the Snakefile needs only the formats
        import seaborn as sns

        if unknown := self.matplotlib.keys() - matplotlib.rcParams.keys():
            raise ValueError(f"the style's `matplotlib`: there is no setting {min(unknown)}")
        in_font_sizes = {
            "font.size": 1,
            "lines.linewidth": 0.15,
            "lines.markersize": 0.5,
            "lines.markeredgewidth": 0.1,
            "patch.linewidth": 0.08,
            "axes.linewidth": 0.08,
            "axes.titlepad": 0.5,
            "axes.labelpad": 0.35,
            "figure.constrained_layout.h_pad": 0.4 / 72,
            "figure.constrained_layout.w_pad": 0.4 / 72,
        }
        for axis in ("xtick", "ytick"):
            in_font_sizes |= {f"{axis}.labelsize": 0.9, f"{axis}.major.size": 0.35, f"{axis}.major.pad": 0.3}
            in_font_sizes |= {f"{axis}.major.width": 0.08, f"{axis}.minor.width": 0.05, f"{axis}.minor.size": 0.2}
        ours = {
            "font.sans-serif": ["DejaVu Sans"],  # comes with Matplotlib, so every machine draws the same
            "pdf.fonttype": 42,  # journals refuse Type 3
            "svg.hashsalt": "ebrl",  # in place of random ids
            "figure.dpi": self.dpi,
            "axes.titlesize": "medium",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.formatter.useoffset": False,
            "legend.frameon": False,
            "legend.columnspacing": 1.2,
            "legend.handlelength": 2.5,
        }
        scaled = {name: size * self.font_size for name, size in in_font_sizes.items()}
        return dict(sns.axes_style(self.theme)) | ours | scaled | self.matplotlib
