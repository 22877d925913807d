-- Keccak-f[200], a round a cycle.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity rounds is
  generic (LAST : natural := 17);
  port (
    clk, rst_n, start : in  std_logic;
    din               : in  std_logic_vector(199 downto 0);
    done              : out std_logic;
    dout              : out std_logic_vector(199 downto 0));
end;

architecture rtl of rounds is
  type lanes is array (0 to 24) of unsigned(7 downto 0);
  type numbers is array (natural range <>) of natural range 0 to 255;
  type phases is (idle, busy, finished);

  constant OFFSETS : numbers := (0,1,6,4,3, 4,4,6,7,4, 3,2,3,1,7, 1,5,7,5,0, 2,2,5,0,6);
  constant CONSTANTS : numbers := (1,130,138,0,139,1,129,9,138,136,9,10,139,139,137,3,2,128);

  function round(a : lanes; number : natural) return lanes is
    variable parity, moved, mixed : lanes;
  begin
    for x in 0 to 4 loop
      parity(x) := a(x) xor a(x + 5) xor a(x + 10) xor a(x + 15) xor a(x + 20);
    end loop;
    for i in lanes'range loop
      moved(i / 5 + 5 * ((2 * i + 3 * (i / 5)) mod 5)) := rotate_left(
        a(i) xor parity((i + 4) mod 5) xor rotate_left(parity((i + 1) mod 5), 1), OFFSETS(i));
    end loop;
    for i in lanes'range loop
      mixed(i) := moved(i) xor
        (not moved(i / 5 * 5 + (i + 1) mod 5) and moved(i / 5 * 5 + (i + 2) mod 5));
    end loop;
    mixed(0) := mixed(0) xor to_unsigned(CONSTANTS(number), 8);
    return mixed;
  end;

  signal state  : lanes;
  signal number : natural range 0 to 17;
  signal phase  : phases;
begin
  process (clk) begin
    if rising_edge(clk) then
      case phase is
        when busy =>
          state <= round(state, number);
          if number = LAST then phase <= finished; else number <= number + 1; end if;
        when others =>
          for i in lanes'range loop
            state(i) <= unsigned(din(8 * i + 7 downto 8 * i));
          end loop;
          number <= 0;
          phase  <= busy when start = '1' else idle;
      end case;
      if rst_n = '0' then phase <= idle; end if;
    end if;
  end process;

  done <= '1' when phase = finished else '0';

  outputs : for i in lanes'range generate
    dout(8 * i + 7 downto 8 * i) <= std_logic_vector(state(i));
  end generate;
end;
