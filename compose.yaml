# SquareScores on https. Put DOMAIN=scores.example.org in .env, then: docker compose up -d
name: squarescores

services:
  squarescores:
    build: .
    restart: unless-stopped
    environment:
      SQUARESCORES_URL: https://${DOMAIN:?Put DOMAIN=scores.example.org in a file called .env}
      SQUARESCORES_PASSPHRASE: ${SQUARESCORES_PASSPHRASE:-}
      SQUARESCORES_HOSTS: ${SQUARESCORES_HOSTS:-}
      # Docker picks Caddy's address from these. No port is published, so nobody else can connect.
      SQUARESCORES_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    volumes:
      - scores:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Otherwise Docker relays IPv6 itself, and every such visitor shares one address and its limits.
  default:
    enable_ipv6: true

volumes:
  scores:
  certificates:
