FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/fivefoot
COPY requirements.txt .
RUN /opt/fivefoot/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY cogs cogs
RUN /opt/fivefoot/bin/pip install --no-cache-dir --no-deps . && /opt/fivefoot/bin/pip check

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data fivefoot \
    && install -d -o fivefoot -g fivefoot -m 700 /data
COPY --from=build /opt/fivefoot /opt/fivefoot
ENV PATH=/opt/fivefoot/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    FIVEFOOT_DATABASE=/data/fivefoot.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["fivefoot", "health"]
ENTRYPOINT ["fivefoot"]
CMD ["run"]
