"""Results as a reader sees them: words, tables, plots and drawings. `import snl` loads none of this."""
