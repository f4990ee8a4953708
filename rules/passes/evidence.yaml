# Words that the diagnostics of all the lowering rules share.
source-one: it comes from here
source-many: the first of them comes from here
casts-one: it keeps {casts} alive
casts-many: they keep {casts} alive
failing: it {fails} here
says: "MLIR says: {message}"
says-where: "{message}"
fix: "{edit}; `passlint fix` does it"
unsure: this is a prediction, and the catalog cannot be sure of it; `passlint check` without `--static` is
