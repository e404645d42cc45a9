/** The folders under `--cache` that runs write to and prune. */
export const CACHE_FOLDERS = ["facts", "bound", "graphs", "builds", "embeddings", "repos"];
