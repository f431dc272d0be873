/* A script, a module and a style sheet. */
