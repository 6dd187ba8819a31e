// What the page needs of its host, sg40k serve. The static site has another file in this one's place.

/** This is true if the page was made ahead of time, and has yet to ask the app what to show. */
export const isStandIn = false;

export const reach = (url, options) => fetch(url, options);

/** These two turn an address of the app into what the browser's address bar holds, and back. */
export const forTheBar = (address) => address;
export const fromTheBar = (address) => address;

/** Opens the browser's print dialog on a document, and says whether it did. */
export const printed = async () => false;
