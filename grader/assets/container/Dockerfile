ARG BASE
FROM ${BASE}

# The grader comes first, so that assignments which name different versions of Rust share it.
COPY grader /opt/new-grader
RUN sh /opt/new-grader/install.sh
COPY rust /opt/rust-choice
RUN sh /opt/rust-choice/install.sh
