# Needs POSTGRES_PASSWORD, of letters and digits, in the environment or in a file .env beside this one.
# AFTERWORD_DOMAIN, such as journal.example.org, adds HTTPS. The name must lead to this machine's ports 80 and 443.
services:
  web:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]
    environment:
      DATABASE_URL: postgres://afterword:${POSTGRES_PASSWORD:?choose a password for the database}@database/afterword
      AFTERWORD_URL: ${AFTERWORD_URL:-${AFTERWORD_DOMAIN:+https://${AFTERWORD_DOMAIN}}}
      AFTERWORD_HOSTS: ${AFTERWORD_HOSTS:-}
      AFTERWORD_SECRET_KEY: ${AFTERWORD_SECRET_KEY:-}
      AFTERWORD_PROXIES: ${AFTERWORD_PROXIES:-${AFTERWORD_DOMAIN:+1}}
      AFTERWORD_SIGNUP: ${AFTERWORD_SIGNUP:-}
      AFTERWORD_BACKUPS: ${AFTERWORD_BACKUPS:-}
      AFTERWORD_EMAIL_URL: ${AFTERWORD_EMAIL_URL:-}
      AFTERWORD_EMAIL_FROM: ${AFTERWORD_EMAIL_FROM:-}
      AFTERWORD_QUOTA_MB: ${AFTERWORD_QUOTA_MB:-}
      AFTERWORD_IMPORT_MB: ${AFTERWORD_IMPORT_MB:-}
      AFTERWORD_IMPORT_UNPACKED_MB: ${AFTERWORD_IMPORT_UNPACKED_MB:-}
      AFTERWORD_IMPORT_DEPTH: ${AFTERWORD_IMPORT_DEPTH:-}
    depends_on:
      database:
        condition: service_healthy
  proxy:
    image: caddy:2
    restart: unless-stopped
    # One with a domain, and none without, which leaves the ports to a proxy of your own.
    scale: 0${AFTERWORD_DOMAIN:+1}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    environment:
      AFTERWORD_DOMAIN: ${AFTERWORD_DOMAIN:-}
    depends_on: [web]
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
  certificates:
  data:
  database:
