"""What all the pages share: forms, errors, wording, charts and the hooks around a request."""
