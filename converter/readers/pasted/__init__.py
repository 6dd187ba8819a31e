"""A page that was written for people is read here: a forum post, a wiki, a web page or a PDF."""
