FROM python:3.14-slim-trixie

RUN useradd --create-home --uid 1000 scanner

# Installed by root, so that the app can't change its own code, models or shipped catalogue.
WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER 1000
ENV HOME=/home/scanner \
    CARD_SCANNER_HOME=/home/scanner/data \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0
WORKDIR /home/scanner

# An update that fails or is interrupted keeps what it has. `info` then fails the build if the catalogue won't open.
RUN timeout --signal=INT --kill-after=2m 25m card-scanner catalog update --no-pictures \
    || echo "The update didn't finish. The app will use the cards that it has."; \
    card-scanner catalog info

EXPOSE 7860
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:7860/_stcore/health', timeout=10)"]
CMD ["card-scanner", "app", "--no-browser", "--port", "7860"]
