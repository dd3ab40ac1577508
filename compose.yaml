# Needs POSTGRES_PASSWORD, of letters and digits, in the environment or in a file .env beside this one.
services:
  web:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]
    environment:
      DATABASE_URL: postgres://afterword:${POSTGRES_PASSWORD:?choose a password for the database}@database/afterword
      AFTERWORD_URL: ${AFTERWORD_URL:-}
      AFTERWORD_HOSTS: ${AFTERWORD_HOSTS:-}
      AFTERWORD_SECRET_KEY: ${AFTERWORD_SECRET_KEY:-}
      AFTERWORD_PROXIES: ${AFTERWORD_PROXIES:-}
      AFTERWORD_SIGNUP: ${AFTERWORD_SIGNUP:-}
      AFTERWORD_EMAIL_URL: ${AFTERWORD_EMAIL_URL:-}
      AFTERWORD_EMAIL_FROM: ${AFTERWORD_EMAIL_FROM:-}
      AFTERWORD_QUOTA_MB: ${AFTERWORD_QUOTA_MB:-}
      AFTERWORD_IMPORT_MB: ${AFTERWORD_IMPORT_MB:-}
      AFTERWORD_IMPORT_UNPACKED_MB: ${AFTERWORD_IMPORT_UNPACKED_MB:-}
      AFTERWORD_IMPORT_DEPTH: ${AFTERWORD_IMPORT_DEPTH:-}
    depends_on:
      database:
        condition: service_healthy
  database:
    image: postgres:17
    restart: unless-stopped
    volumes: [database:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: afterword
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      # Over TCP, since a first start answers on the socket before it is ready.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, afterword]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
