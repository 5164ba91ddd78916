# The article. Its prose is workflow/documents/article.typ, and all its numbers come from the tables.

ARTICLE_FIGURES = [*expand("{work}_4_{number}", work=["heess", "lehnert"], number=[1, 2, 3]), "extra/lockups"]
ARTICLE_DATA = ["heess_4_1", "heess_4_2", "heess_4_3", "heess_b_2", "octopus_cooling", "lehnert_4_2", "lockups"]


rule article:
    input:
        tables=lambda wildcards: [*paper_tables(wildcards), *extra_tables(wildcards)],
        data=[f"<tables>/figure_data/{name}.csv" for name in ARTICLE_DATA],
        second_seeds=sorted(TABLES.glob("other_seeds/*.csv")),
        pictures=[FIGURES / f"{name}.{'pdf' if 'pdf' in FORMATS else FORMATS[0]}" for name in ARTICLE_FIGURES],
        captions=[FIGURES / f"{name}.txt" for name in ARTICLE_FIGURES],
        template=HOME / "workflow/documents/article.typ",
        parts=[HOME / f"workflow/documents/{name}.typ" for name in ("article_facts", "article_tables", "common")],
    output:
        update(PLAN.out / "article/article.pdf"),
    log:
        "<logs>/article.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        tables=lambda wildcards, input: Path(input.tables[0]).parent,
    shell:
        "python -m ebrl.replication.article.pdf {output:q} {input.template:q} {params.tables:q} {input.pictures:q}"
        " &> {log:q}"
