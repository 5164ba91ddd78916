# Each script in workflow/scripts/ draws the figure of its name from the CSV of that name, and names its rule.

for script in sorted(SCRIPTS.glob("[!.]*.py")):
    figure = FOR_ANY_EXPERIMENT.get(script.stem, script.stem)

    rule:
        name:
            script.stem
        input:
            data=f"<tables>/figure_data/{figure}.csv",
            script=script,
            style=STYLE,
        output:
            **figure_files(figure),
        log:
            f"<logs>/{figure}.log",
        localrule: True
        conda:
            ENVIRONMENT
        shell:
            "python -m ebrl.replication.draw {input.script:q} {input.data:q} {input.style:q} {output:q} &> {log:q}"
