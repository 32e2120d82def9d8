# From the top of the repository: docker build -f docs/deploy/Dockerfile -t spasmager .
FROM python:3.11-slim

# By name, so that no .env or database ends up in the image.
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY assets assets
COPY board_renderer board_renderer
COPY bot bot
COPY cogs cogs
RUN PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt pip install --no-cache-dir ".[postgres]" \
    && useradd --system spasmager \
    && install -d -o spasmager -m 700 /data

USER spasmager
WORKDIR /data
VOLUME /data
ENV SPASMAGER_DATABASE_URL=sqlite:////data/spasmager.db
# Rebuilding the database takes a temporary file of its size, and Compose keeps /tmp in memory.
ENV SQLITE_TMPDIR=/data
HEALTHCHECK --interval=5m --timeout=1m CMD spasmager doctor || exit 1
ENTRYPOINT ["spasmager"]
CMD ["run"]
