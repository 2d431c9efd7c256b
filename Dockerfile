FROM python:3.14-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 KOSTKY_DATA_DIR=/data KOSTKY_BIND=0.0.0.0:8000

WORKDIR /src
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps .

RUN useradd --uid 1000 kostky && install -d -o kostky -m 700 /data
USER kostky
WORKDIR /data
EXPOSE 8000
CMD ["kostky", "serve"]
