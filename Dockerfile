FROM python:3.11-slim AS build
# Only a few faces of these packages are kept, with their licences.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -r /var/lib/apt/lists
WORKDIR /fonts
RUN cp /usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc . \
    && cp /usr/share/fonts/truetype/noto/NotoNaskhArabic-*.ttf /usr/share/fonts/truetype/noto/NotoSerifHebrew-*.ttf . \
    && cp /usr/share/doc/fonts-noto-cjk/copyright copyright-cjk && cp /usr/share/doc/fonts-noto-core/copyright .
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/afterword \
    && /opt/afterword/bin/pip install --no-cache-dir --require-hashes --requirement requirements/run.txt
COPY . .
RUN pip wheel --no-cache-dir --no-deps --wheel-dir dist . \
    && /opt/afterword/bin/pip install --no-cache-dir --no-deps dist/afterword-*.whl

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home afterword && install -d -o afterword -g afterword -m 700 /data
COPY --from=build /fonts /usr/share/fonts/noto
COPY --from=build /opt/afterword /opt/afterword
ENV PATH=/opt/afterword/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    AFTERWORD_DATA=/data \
    AFTERWORD_PORT=8000
USER 1000
WORKDIR /home/afterword
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['AFTERWORD_PORT']), timeout=5); c.request('GET', '/health/'); sys.exit(c.getresponse().status != 200)"]
CMD ["afterword", "serve", "--host", "0.0.0.0"]
