ARG BASE=python:3.13-slim
FROM ${BASE}

COPY . /src
RUN python3 -m venv /opt/squarescores \
 && /opt/squarescores/bin/pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
 && useradd --uid 1000 squarescores \
 && install --directory --owner squarescores --mode 700 /data

ENV PATH=/opt/squarescores/bin:$PATH SQUARESCORES_DATA_DIR=/data
USER squarescores
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=60s \
  CMD ["python3", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["squarescores", "serve"]
