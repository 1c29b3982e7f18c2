# Built from the root of the project: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY companion companion
COPY static static
COPY templates templates
RUN python -m venv /opt/companion
RUN /opt/companion/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
# For printing names in other scripts, and emoji.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes on the owner of the folder that it covers.
RUN useradd --uid 10001 --create-home companion \
    && install -d -o companion -g companion -m 700 /data
COPY --from=build /opt/companion /opt/companion
# Quiet, because the banner holds the owner's link. `companion owner-link` prints that.
ENV PATH=/opt/companion/bin:$PATH \
    COMPANION_DATA=/data \
    COMPANION_PORT=8420 \
    COMPANION_NO_BROWSER=1 \
    COMPANION_QUIET=1
USER 10001
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['COMPANION_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["companion"]
