// For a page that answers an upload, and so cannot be reached by a redirect.
"use strict";

// This makes its place in the history a plain visit, so that Back does not ask to send it again.
history.replaceState(null, "", location.href);
