// The hidden names of an output folder.

export const STAGING = ".staging";
export const SITE_NEXT = ".site-next";
/** The old site, from just before the new one takes its name. */
export const SITE_PREVIOUS = ".site-previous";
export const SINGLE_FILE_NEXT = ".throughline.html-next";
/** A second copy of a `latest.json` that holds settings, which would otherwise be lost with it. */
export const SPARE_LATEST = ".latest.json";
